#pragma once

#include <functional>
#include <span>

#include "pipeline/space.hpp"
#include "support/random.hpp"

namespace holdfast {

/// Distinct samples of a space. Where an algorithm meets a tie, their order decides.
using Members = std::span<const int>;

/// Numbers of clusters, both ends included.
struct KRange {
  int least;
  int most;

  [[nodiscard]] int count() const { return most - least + 1; }
};

struct Clustering {
  Labels labels;  ///< One for each member, below k.
  /// What the algorithm minimises: PAM's total distance, k-means's sum of squares (to single precision), a tree's last
  /// merge height, or the mixture's negative log-likelihood.
  double objective = 0;
  bool converged = true;
};

/// Clusters some members at every K of a range, which may not exceed their number.
///
/// The result lives in the clusterer until its next call. Copies share what was worked out from the space and have
/// their own scratch, so capture one by value in `for_each_index`. The space must outlive them all.
using Clusterer = std::function<std::span<const Clustering>(Members, KRange, Random&)>;

/// @throws InputError if the algorithm needs features and the space has only distances.
[[nodiscard]] Clusterer make_clusterer(const Space& space, Algorithm algorithm, int starts = 1);

using TakeClusterings = std::function<void(int index, std::span<const Clustering>)>;

/// Clusters many subsets of a space. Threads call `take` for different subsets at once.
void cluster_subsets(const Space& space, Algorithm algorithm, int starts, std::span<const Indices> subsets,
                     KRange range, const std::function<Random(int index)>& random_for, const TakeClusterings& take,
                     const Execution& execution);

/// Clusters every sample once. Clusters are numbered by first appearance.
[[nodiscard]] Clustering cluster_all(const Space& space, Algorithm algorithm, int k, int starts, Random& random);

}  // namespace holdfast
