#pragma once

#include "holdfast/execution.hpp"
#include "holdfast/feature_source.hpp"
#include "holdfast/null_model.hpp"
#include "holdfast/pair_counts.hpp"
#include "holdfast/pipeline.hpp"
#include "holdfast/projection.hpp"

namespace holdfast {

enum class Objective { entropy, pac };

enum class Verdict {
  groups,     ///< More separated, and more stable, than one population would be.
  structure,  ///< More separated, but no more stable, or no more separated than a gradient.
  none,       ///< No evidence against one population.
};

struct ConsensusOptions {
  PipelineOptions pipeline = {};
  int max_k = 10;
  int resamples = 100;
  double fraction = 0.8;
  double feature_fraction = 1;
  std::vector<Indices> subsamples = {};  ///< If given, these replace `resamples` random ones.
  int simulations = 99;
  Objective objective = Objective::entropy;
  NullModel null_model = NullModel::rotation;
  bool separation = true;
  int matrix_size = 1000;  ///< A consensus matrix with more rows is pooled.
  int seed = 1;
};

/// The objective on the null tables, at one K.
struct NullScores {
  std::vector<double> scores;
  double mean;
  double low;  ///< With `high`, the central 95%.
  double high;
};

struct ConsensusFit {
  int k;
  double entropy;  ///< Summed over pairs, in nats; lower is more stable.
  double pac;      ///< Share of pairs with consensus in (0.1, 0.9]; lower is more stable.
  double cdf_area;
  double delta_area;
  double penalised;  ///< ln(objective) + λK; lower is better.

  Maybe rcsi;  ///< Mean of ln(null score / score); higher is more stable than chance.
  Maybe rcsi_se;
  Maybe p;         ///< Monte Carlo, for this K alone.
  Maybe fitted_p;  ///< The same, from a normal (entropy) or beta (PAC) fit to the null scores.
  std::optional<NullScores> null;

  Labels labels;
  Indices lineages;  ///< For each cluster, a number that follows it from one K to the next.
  std::vector<Maybe> cluster_consensus;
  std::vector<std::vector<Maybe>> item_consensus;  ///< Each sample's mean consensus with each cluster.
  std::vector<double> cdf;                         ///< At 0.01, 0.02, ..., 1.
  PairCounts matrix;
};

struct PenaltyTrial {
  double lambda;
  int k;
  Maybe log_likelihood;  ///< Mean log consensus of the pairs that the full data puts together.
};

/// The choice of K that needs no null tables (John et al. 2020).
struct PenalisedChoice {
  int k;
  double lambda;
  std::vector<PenaltyTrial> trials;
};

struct ConsensusResult {
  std::optional<Verdict> verdict;  ///< Empty where one population was not tested.
  int best_k;                      ///< The largest RCSI, or the penalised choice without null tables.
  Maybe stability_p;
  Maybe separation_p;
  int separation_simulations;
  Maybe gradient_p;  ///< Against an even spread of samples. Tested only where both other tests find groups.
  Indices outliers;  ///< They are clustered, but take no part in the separation test.
  int subsample_size;
  int pairs_never_drawn;
  PenalisedChoice penalised;
  std::vector<ConsensusFit> by_k;  ///< From 2 to `max_k`, or to what a subsample allows.
  Projection projection;
  Preparation preparation;
};

/// Consensus clustering (Monti et al. 2003) against a Monte Carlo reference (John et al. 2020). Rows are samples.
/// @throws InputError if a subsample would have fewer than three samples, or the analysis would not fit in memory.
[[nodiscard]] ConsensusResult consensus(const FeatureSource& table, const ConsensusOptions& options,
                                        const Execution& execution);

}  // namespace holdfast
