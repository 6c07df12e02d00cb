#pragma once

#include "consensus/resampling.hpp"

namespace holdfast {

/// Everything that one K's resampled labels say by themselves: scores, assignments and the matrix.
[[nodiscard]] ConsensusFit describe_consensus(int k, const Counts& together, const Resampling& resampling,
                                              int matrix_size);

/// Fills in what compares a K with the one before it: the delta area and the lineages.
void link_fits(std::vector<ConsensusFit>& fits);

/// The mean log consensus of the pairs that `partition` puts together; empty if one of them never agreed.
[[nodiscard]] Maybe log_likelihood(LabelsView partition, const Counts& together, const Resampling& resampling);

}  // namespace holdfast
