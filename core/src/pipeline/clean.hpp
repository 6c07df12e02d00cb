#pragma once

#include "holdfast/pipeline.hpp"

namespace holdfast {

/// Transforms in place, drops mostly missing and constant features, and fills the remaining gaps.
/// The result's `features` are the columns that are left.
[[nodiscard]] Preparation clean(Matrix& table, std::optional<Transform> transform, double max_missing);

}  // namespace holdfast
