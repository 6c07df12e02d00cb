#pragma once

#include "holdfast/opinions.hpp"

namespace holdfast {

/// The eigenvalues that SigClust simulates from, given all the sample's from the largest down.
[[nodiscard]] Vector null_eigenvalues(const Vector& sample, double background, CovarianceEstimate estimate);

/// SigClust (Liu et al. 2008) on the rows `a` against the rows `b`. Leaves the cluster numbers to the caller.
[[nodiscard]] SigClustPair sigclust(const Matrix& points, const Indices& a, const Indices& b, int simulations,
                                    std::uint64_t seed, const Execution& execution = {});

}  // namespace holdfast
