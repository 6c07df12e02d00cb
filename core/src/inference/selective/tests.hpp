#pragma once

#include "holdfast/markers.hpp"
#include "inference/selective/noise.hpp"

namespace holdfast::selective {

/// The selective tests between two clusters. Its arguments must outlive it.
class ClusterPair {
 public:
  ClusterPair(const Prepared& prepared, const Event& event, const Noise& noise, int a, int b);

  /// Do the clusters' means differ in any clustered feature?
  [[nodiscard]] PairTest test_all_features() const;

  /// Do they differ in this column of the prepared table (Chen and Gao 2025)? The interval misses with chance `level`.
  /// `following` is the noise's for that feature, which all pairs share.
  [[nodiscard]] MarkerTest test_feature(int feature, const Direction& following, double level) const;

 private:
  const Prepared* prepared_;
  const Event* event_;
  const Noise* noise_;
  int a_;
  int b_;
  Vector contrast_;  ///< Its inner product with a feature is the difference of the two means.
  Vector speeds_;    ///< Raise that difference by one, and leave alone everything that is independent of it.
};

}  // namespace holdfast::selective
