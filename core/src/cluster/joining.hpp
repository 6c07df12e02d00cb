#pragma once

// How far every sample of a space is from a cluster, in the senses that the algorithms use.

#include "cluster/method.hpp"

namespace holdfast {

using JoiningCost = Eigen::ArrayXd (*)(const Space&, const Indices& cluster);

[[nodiscard]] Eigen::ArrayXd summed_distances(const Space& space, const Indices& cluster);
[[nodiscard]] Eigen::ArrayXd mean_distances(const Space& space, const Indices& cluster);
[[nodiscard]] Eigen::ArrayXd smallest_distances(const Space& space, const Indices& cluster);
[[nodiscard]] Eigen::ArrayXd largest_distances(const Space& space, const Indices& cluster);
[[nodiscard]] Eigen::ArrayXd squared_distances_to_mean(const Space& space, const Indices& cluster);

/// For algorithms in which the cost of joining a cluster does not depend on the other clusters.
[[nodiscard]] JoiningCosts each_by_itself(JoiningCost cost);

}  // namespace holdfast
