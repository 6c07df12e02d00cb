#pragma once

#include "holdfast/execution.hpp"
#include "support/random.hpp"

namespace holdfast {

/// Removes the two ways in which one population usually differs from a Gaussian, and keeps groups: skewed or
/// heavy-tailed features, and samples that are noisier than others. Each feature keeps its SD, and is centred.
[[nodiscard]] Matrix gaussianise(const MatrixView& points, std::uint64_t seed, const Execution& execution = {});

}  // namespace holdfast
