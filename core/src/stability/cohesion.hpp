#pragma once

#include "cluster/clusterer.hpp"
#include "cluster/partition.hpp"

namespace holdfast {

/// How closely some members sit in their clusters, none of which may be empty.
class Cohesion {
 public:
  /// The members and labels must outlive this.
  Cohesion(const Space& space, Members members, LabelsView labels);

  /// From their `distance_sums`.
  Cohesion(Members members, LabelsView labels, Matrix sums);

  /// Rousseeuw (1987), for each member. A singleton has 0, and a lone cluster has none.
  [[nodiscard]] Eigen::ArrayXd silhouettes() const;

  [[nodiscard]] Maybe mean_silhouette() const;

  /// Each cluster's sample with the smallest mean distance to the rest. A tie goes to the lowest rank.
  [[nodiscard]] Indices representatives(std::span<const int> ranks) const;

 private:
  Members members_;
  LabelsView labels_;
  Matrix sums_;
  Vector sizes_;
};

/// The mean silhouette of a clustering of every sample; -1 if it has one cluster.
[[nodiscard]] double silhouette_of(const Space& space, LabelsView labels);

/// The clustering of every sample that resamples and other choices are compared with.
[[nodiscard]] Labels reference_labels(const Space& space, Algorithm algorithm, int k, int starts, std::uint64_t seed);

/// `k` if it is given, and otherwise the K from 2 to 10 with the highest mean silhouette.
/// @throws InputError if there are too few samples, or too few that differ.
[[nodiscard]] int settle_k(std::optional<int> k, const Space& space, Algorithm algorithm, int starts,
                           std::uint64_t seed);

}  // namespace holdfast
