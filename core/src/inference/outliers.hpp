#pragma once

#include "holdfast/types.hpp"

namespace holdfast {

/// Samples that stand alone, or in twos and threes: their third nearest neighbour is unusually far, and farther than
/// two typical samples are from each other.
[[nodiscard]] Indices find_outliers(const Matrix& distances);

}  // namespace holdfast
