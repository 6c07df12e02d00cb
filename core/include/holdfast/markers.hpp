#pragma once

#include "holdfast/execution.hpp"
#include "holdfast/pipeline.hpp"
#include "holdfast/selective.hpp"

namespace holdfast {

enum class MarkerMethod {
  gated,        ///< Welch's tests, deflated, between clusters that are more separated than one population's.
  selective,    ///< Conditional on the clustering having given these clusters.
  permutation,  ///< Against re-clusterings with one feature shuffled.
  split,        ///< On samples that were not clustered.
  count_split,  ///< On counts that were not clustered.
};

enum class CountModel { negative_binomial, poisson };

struct MarkersOptions {
  PipelineOptions pipeline = {};
  MarkerMethod method = MarkerMethod::gated;
  int k = 2;
  Labels labels = {};     ///< Given groups, in place of k. A negative label leaves its sample out.
  bool external = false;  ///< The given labels owe nothing to this table, so ordinary tests are valid.
  Labels donors = {};     ///< For each sample, and then for each row of `test_table`.
  double fdr = 0.05;      ///< Also the level of the gate, and one minus that of the intervals.
  NoiseOptions noise = {};
  int permutations = 999;
  Matrix test_table = {};       ///< More samples of the same features, in place of a random split.
  double train_fraction = 0.5;  ///< The share of the samples, or of the counts, that is clustered.
  CountModel counts = CountModel::negative_binomial;
  Maybe dispersion = std::nullopt;  ///< Variance = mean + dispersion × mean². By default, estimated by feature.
  std::uint64_t seed = 1;
};

struct MarkerTest {
  int feature = 0;
  int a = 0;
  int b = 0;
  Maybe difference = std::nullopt;  ///< Mean of a minus mean of b.
  Maybe naive_p = std::nullopt;     ///< Ignores where the labels came from.
  Maybe p = std::nullopt;
  Maybe q = std::nullopt;  ///< Benjamini and Hochberg's, over all pairs and features.
  std::optional<Conditioning> conditioning = std::nullopt;
};

/// Two groups, over all the clustered features at once.
struct PairTest {
  int a = 0;
  int b = 0;
  Maybe p = std::nullopt;  ///< The pair's own gate, or its selective test.
  Maybe naive_p = std::nullopt;
  std::optional<Conditioning> conditioning = std::nullopt;
};

struct MarkersResult {
  Preparation preparation;
  Labels clusters;  ///< As found or given; negative where a sample was left out.
  Labels labels;    ///< The groups that were compared. Merged clusters take the lowest of their numbers.
  Maybe separation_p;
  std::vector<PairTest> pairs;
  std::vector<MarkerTest> tests;  ///< Pair by pair, in the order of the features.
  int naive_markers = 0;          ///< Features that the ordinary p-values would give at the same false discovery rate.
  Indices held_out;               ///< The samples that a random split kept from the clustering.
  Labels test_labels;             ///< The nearest cluster of each row of the test table.
  Maybe sigma;                    ///< Of spherical noise, given or estimated.
  bool within_donors = false;     ///< Donors have samples in several clusters, and are compared with themselves.
};

/// Tests each feature between each pair of clusters, allowing for the clusters having come from the same table.
/// @throws InputError if the method does not fit the table or the options, naming those that do.
[[nodiscard]] MarkersResult markers(Matrix table, const MarkersOptions& options, const Execution& execution);

/// Some features after a transform, for display: as they are, or as z-scores. Missing values stay missing.
[[nodiscard]] Matrix marker_values(Matrix table, Transform transform, const Indices& features, bool standardise);

}  // namespace holdfast
