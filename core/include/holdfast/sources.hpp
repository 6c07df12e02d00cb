#pragma once

#include "holdfast/execution.hpp"
#include "holdfast/pipeline.hpp"
#include "holdfast/stability_resampling.hpp"

namespace holdfast {

enum class InstabilitySource { sampling, features, preprocessing, initialization, model };

/// What to try beside the baseline, one change at a time. An empty optional is chosen from the data.
struct Alternatives {
  std::optional<std::vector<int>> top;  ///< 0 keeps all features.
  std::optional<std::vector<Filter>> filter;
  std::optional<std::vector<Transform>> transform;
  std::optional<std::vector<Scale>> scale;
  std::optional<std::vector<int>> k;
  std::optional<std::vector<Distance>> distance;
  std::optional<std::vector<Algorithm>> algorithm;
};

struct SourcesOptions {
  PipelineOptions pipeline;             ///< The baseline.
  std::optional<int> k = std::nullopt;  ///< By default, the baseline's best mean silhouette.
  DrawPlan resampling;
  int resamples = 8;                        ///< The levels of sampling.
  std::optional<int> seeds = std::nullopt;  ///< Of initialization: 4 if the baseline starts at random, otherwise 1.
  int repeats = 20;                         ///< One at a time: resamples, selections and seeds.
  Alternatives alternatives;
  std::vector<InstabilitySource> hold;  ///< Kept at the baseline.
  std::uint64_t seed = 1;
};

struct FeatureLevel {
  int top = 0;
  Filter filter = Filter::variance;
  bool reselected = false;  ///< The features are ranked on a resample, and all samples are then clustered.

  bool operator==(const FeatureLevel&) const = default;
};

struct PreprocessingLevel {
  Transform transform = Transform::none;
  Scale scale = Scale::none;

  bool operator==(const PreprocessingLevel&) const = default;
};

struct ModelLevel {
  int k = 0;
  Distance distance = Distance::euclidean;
  Algorithm algorithm = Algorithm::pam;

  bool operator==(const ModelLevel&) const = default;
};

/// The levels that are crossed. Each list starts with the baseline.
struct SourceLevels {
  int resamples = 1;
  std::vector<FeatureLevel> features;
  std::vector<PreprocessingLevel> preprocessing;
  int seeds = 1;
  std::vector<ModelLevel> models;
  /// Neighbouring K that fit clearly worse. Any other K must move some pairs, so these are compared with the baseline
  /// and kept out of the factorial.
  std::vector<ModelLevel> uncrossed_models;
};

/// A number for each source; undefined where the source does not vary.
struct BySource {
  Maybe sampling;
  Maybe features;
  Maybe preprocessing;
  Maybe initialization;
  Maybe model;
  Maybe interactions;
};

/// The variance, over runs, of whether two samples share a cluster, averaged over some pairs.
struct VarianceSplit {
  double total_variance = 0;
  /// Main effects, and all interactions together. A seed means nothing in another run's data, so initialization is
  /// nested: its share is all the variance between runs that differ in nothing else. With no variance, shares are 0.
  BySource shares;
  BySource attributed;  ///< Each main effect plus an equal part of every interaction that the source is in.
  std::optional<InstabilitySource> main_source;  ///< By `attributed`.
  double within_specifications = 0;              ///< Over resamples and seeds.
  double between_specifications = 0;             ///< Over features, preprocessing and models.
};

struct FactorialTerm {
  std::vector<InstabilitySource> sources;
  double variance = 0;
  double share = 0;
};

/// A clustering against the baseline's, on the samples that both hold.
struct Agreement {
  double ari = 0;
  double agreement = 0;  ///< The share that keeps its cluster, after the best matching of labels.
  Indices switched;
};

/// A feature that pulls the samples that moved towards their new clusters.
struct Driver {
  int feature = 0;
  double pull = 0;    ///< Its share of the pull of all such features.
  Maybe reweighting;  ///< Its share of the table's variance after the change, divided by its share before.
};

/// One source varied, with the others at the baseline.
struct SourceContrast {
  InstabilitySource source = InstabilitySource::sampling;
  /// In the source's list, with uncrossed models after the others. Undefined for a random repeat.
  std::optional<int> level;
  Agreement change;
  Maybe overlap;                ///< For features: the Jaccard index with the baseline's.
  std::vector<Driver> drivers;  ///< For preprocessing.
};

/// Over one source's contrasts, without the uncrossed models.
struct ContrastSummary {
  InstabilitySource source = InstabilitySource::sampling;
  int runs = 0;
  double mean_ari = 0;
  double min_ari = 0;
  double mean_agreement = 0;
  std::vector<Maybe> switch_rates;  ///< For each sample, over the runs that hold it.
};

/// One rule of selection, repeated on resamples.
struct RepeatedSelection {
  FeatureLevel rule;
  Indices features;  ///< Those ever selected, most frequent first.
  std::vector<double> frequencies;
  double mean_overlap = 0;  ///< The Jaccard index of the features of two repeats.
  double mean_ari = 0;      ///< The agreement of the clusters of two repeats.
};

/// A partition that single starts of the baseline reach.
struct LocalSolution {
  double objective = 0;
  int starts = 0;
  double share = 0;
  int converged = 0;
  Agreement change;
};

/// The runs of one level each of features, preprocessing and model, against the baseline.
struct SpecificationFit {
  int features = 0;
  int preprocessing = 0;
  int model = 0;
  double mean_ari = 0;
  double min_ari = 0;
  double max_ari = 0;
  Indices switched;  ///< In more than half of the runs.
};

struct SourcesReport {
  Preparation preparation;
  Labels labels;
  SourceLevels levels;
  int runs = 0;
  double run_agreement = 0;  ///< Between two runs, over pairs and adjusted for chance, like the ARI.
  VarianceSplit overall;
  std::vector<FactorialTerm> terms;
  std::vector<VarianceSplit> by_cluster;  ///< Over the pairs of each baseline cluster's samples with all others.
  std::vector<VarianceSplit> by_sample;
  std::vector<SpecificationFit> specifications;
  std::vector<ContrastSummary> one_at_a_time;
  std::vector<SourceContrast> contrasts;
  std::optional<RepeatedSelection> selection;
  std::vector<LocalSolution> solutions;  ///< Best objective first.
};

/// Finds which choice makes a clustering unstable: by varying each alone, and by crossing them all.
/// @throws InputError if a level does not suit the input, or the levels make too many runs.
[[nodiscard]] SourcesReport sources(Matrix table, const SourcesOptions& options, const Execution& execution = {});

}  // namespace holdfast
