#pragma once

#include "holdfast/opinions.hpp"

namespace holdfast {

/// Clest (Dudoit and Fridlyand 2002) with k-means: how well clusters learnt on two thirds of the samples predict those
/// found in the other third, against tables that are uniform over the principal components.
[[nodiscard]] std::optional<Clest> clest(const Matrix& points, const OpinionOptions& options,
                                         const Execution& execution = {});

}  // namespace holdfast
