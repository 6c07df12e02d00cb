#pragma once

#include <span>

#include "holdfast/types.hpp"

namespace holdfast {

/// Whether one feature's sorted values clearly have more than one peak. In a table of `features` features that each
/// have one, any is wrongly flagged about 1% of the time at worst, which is when they are uniform.
[[nodiscard]] bool has_two_peaks(std::span<const double> sorted, Index features);

}  // namespace holdfast
