#pragma once

#include "cluster/clusterer.hpp"
#include "cluster/partition.hpp"

namespace holdfast {

/// Entry (i, c) is the summed distance from sample i of the space, member or not, to the members of cluster c.
[[nodiscard]] Matrix distance_sums(const Space& space, Members members, LabelsView labels);

/// The same for several clusterings, for which the matrix is read once.
[[nodiscard]] std::vector<Matrix> distance_sums(const Space& space, std::span<const Indices> members,
                                                std::span<const Labels> labels);

/// A label for every sample of the space. Members keep theirs, and the others join the cluster that the algorithm
/// would call nearest.
[[nodiscard]] Labels assign_rest(const Space& space, Algorithm algorithm, Members members, LabelsView labels);

}  // namespace holdfast
