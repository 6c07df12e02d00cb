#pragma once

#include "cluster/clusterer.hpp"

namespace holdfast {

struct SeparationOptions {
  KRange ks{2, 10};
  Algorithm algorithm = Algorithm::kmeans;
  int starts = 5;
  /// The clusters to judge, if they are given; there must then be one K. Otherwise the algorithm finds them.
  Labels labels = {};
  int simulations = 199;
  /// Sampling stops early once p is clearly on one side of this.
  double level = 0.05;
  std::uint64_t seed = 1;
  /// Asks instead whether the points, as they are, split better than an even spread along their main axis would.
  bool against_gradient = false;
};

struct Separation {
  double p;
  int simulations;  ///< How many null tables were drawn.
};

/// Tests whether samples fall into clusters more cleanly than one population with the same correlations would.
///
/// The statistic is the between-cluster share of the sum of squares of the Gaussianised points, at its most extreme
/// over K, and the null tables are random rotations of those points.
[[nodiscard]] Separation test_separation(const MatrixView& points, const SeparationOptions& options,
                                         const Execution& execution = {});

}  // namespace holdfast
