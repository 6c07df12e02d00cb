#pragma once

#include <span>

#include "cluster/clusterer.hpp"
#include "cluster/partition.hpp"
#include "holdfast/pair_counts.hpp"
#include "support/simd.hpp"

namespace holdfast {

/// A count for every two samples, in both triangles.
using Counts = Eigen::ArrayXX<std::uint16_t>;

/// Every sample's cluster in every resample, one byte each, from which any pair's agreement is counted on demand.
/// No n × n matrix is kept.
class Coclustering {
 public:
  static constexpr int most_clusters = 100;

  Coclustering(int samples, int resamples);

  [[nodiscard]] int samples() const { return samples_; }

  /// Threads may record different resamples at once.
  void record(int resample, Members members, LabelsView labels);

  /// Sets `counts[j]` to the number of resamples in which `sample` shared a cluster with sample `first` + j.
  void count(int sample, int first, std::span<std::uint16_t> counts) const;

  [[nodiscard]] Counts counts(const Execution& execution = {}) const;

 private:
  int samples_;
  int vectors_;                      ///< For each sample.
  std::vector<simd::Bytes> labels_;  ///< From 1; 0 where the sample was not drawn.
};

/// For each pair, the resamples that hold both.
[[nodiscard]] Counts count_draws(int samples, std::span<const Indices> resamples, const Execution& execution = {});

/// Both counts for display and export, pooled so that at most `most_rows` rows remain.
[[nodiscard]] PairCounts pair_counts(const Counts& together, const Counts& drawn, const Indices& order, int most_rows);

}  // namespace holdfast
