#pragma once

#include "holdfast/execution.hpp"
#include "holdfast/feature_source.hpp"
#include "holdfast/pair_counts.hpp"
#include "holdfast/pipeline.hpp"
#include "holdfast/projection.hpp"
#include "holdfast/stability_resampling.hpp"

namespace holdfast {

struct StabilityOptions {
  PipelineOptions pipeline;  ///< Its algorithm is replaced by `algorithms`.
  std::vector<Algorithm> algorithms = {Algorithm::pam};
  std::optional<int> k = std::nullopt;  ///< By default, the best mean silhouette of the first algorithm.
  DrawPlan resampling;
  int resamples = 100;
  double noise = 0.25;  ///< The SD of the noise, in SDs of each feature.
  /// Pairs drawn together in a smaller share of resamples are ignored. By default 0.5, or half the mean coverage where
  /// resamples are too small for that.
  Maybe min_coverage = std::nullopt;
  double stable_threshold = 0.75;
  Indices id_ranks;        ///< Of tied representatives the lowest rank is chosen. Empty ranks samples by position.
  int matrix_size = 1000;  ///< Larger matrices of pairs are reported in pooled blocks.
  std::uint64_t seed = 1;
};

/// Each resample's clustering against the full-data one.
struct ResampleScores {
  std::vector<double> ari;
  std::vector<Maybe> silhouette;  ///< The mean, within the resample.
};

/// An entry for every cluster of every resample, a resample's clusters being in order of first appearance.
struct RepresentativeEvents {
  Indices resample;
  Indices sample;
  Labels cluster;  ///< The full-data cluster that supplies most of the members.
};

struct SampleRecord {
  Maybe silhouette;  ///< In the full-data clustering.
  Maybe between;     ///< Mean co-clustering with the other clusters.
  Maybe separation;  ///< Stability less `between`.
  int within_pairs = 0;
  int between_pairs = 0;
  double mean_coverage = 0;
  std::optional<bool> stable;
  int drawn = 0;
  int chosen = 0;  ///< As the representative of its own cluster.
  Maybe representative_rate;
};

/// Hennig (2007), counted as fpc does: a cluster that is absent from a resample scores 0 there.
struct ClusterRecord {
  int size = 0;
  int representative = 0;
  double jaccard = 0;
  int dissolved = 0;  ///< Resamples with a Jaccard index of at most 0.5.
  int recovered = 0;  ///< Above 0.75.
  int absent = 0;
  std::vector<double> jaccard_by_resample;  ///< With the most similar cluster of each.
};

enum class StabilityStatus {
  stable,        ///< Every sample with a defined stability reaches the threshold.
  review,        ///< Some sample does not.
  undetermined,  ///< No pair within a cluster was drawn often enough.
};

struct AlgorithmStability {
  Algorithm algorithm = Algorithm::pam;
  Labels labels;
  StabilityStatus status = StabilityStatus::undetermined;
  double mean_ari = 0;
  Maybe sd_ari;
  double min_ari = 0;
  Maybe silhouette;
  Maybe mean_within;  ///< Co-clustering, over pairs.
  Maybe mean_between;
  Maybe mean_stability;  ///< Over samples.
  Maybe min_stability;
  double share_stable = 0;              ///< Of all samples, so a singleton counts as unstable.
  std::vector<double> ari_with;         ///< Between this full-data clustering and each algorithm's.
  std::vector<Maybe> sample_stability;  ///< Mean co-clustering with the rest of the sample's cluster.
  std::vector<SampleRecord> by_sample;
  std::vector<ClusterRecord> by_cluster;
  ResampleScores by_resample;
  RepresentativeEvents representatives;
  PairCounts pairs;
};

struct StabilityReport {
  Preparation preparation;
  int k = 0;
  double min_coverage = 0;
  std::vector<int> resample_sizes;
  Projection projection;
  std::vector<AlgorithmStability> specifications;
};

/// Clusters the samples with each algorithm, and again on resamples that all algorithms share. Features are selected
/// and scaled once, on the full table.
/// @throws InputError if there are too few samples for k clusters, or the perturbation does not suit the input.
[[nodiscard]] StabilityReport stability(const FeatureSource& table, const StabilityOptions& options,
                                        const Execution& execution = {});

}  // namespace holdfast
