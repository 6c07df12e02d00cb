#include "sources/design.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "cluster/method.hpp"
#include "pipeline/clean.hpp"
#include "sources/decomposition.hpp"
#include "sources/levels.hpp"
#include "stability/cohesion.hpp"
#include "stability/draws.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

bool has_flat_sample(const Matrix& table, const FeatureMap& map) {
  const auto count = static_cast<Index>(map.columns.size());
  for (Index i = 0; i < table.rows(); ++i) {
    const auto value = [&](Index j) { return (table(i, map.columns[j]) - map.centres[j]) / map.scales[j]; };
    Index same = 1;
    while (same < count && value(same) == value(0)) ++same;
    if (same == count) return true;
  }
  return false;
}

void check_alternatives(const SourcesOptions& options) {
  const Alternatives& other = options.alternatives;
  const auto given = [](const auto&... lists) { return ((lists && !lists->empty()) || ...); };
  if (options.pipeline.distances && given(other.top, other.filter, other.transform, other.scale, other.distance)) {
    throw InputError("A distance matrix has no features, so only other K and other algorithms can be tried.");
  }
  if (options.resampling.perturbation == Perturbation::noise) {
    throw InputError("Noise is not a kind of sampling. Use subsamples or the bootstrap.");
  }
}

}  // namespace

SourceDesign::SourceDesign(Matrix table, const SourcesOptions& options, const Execution& execution)
    : options_(options) {
  check_alternatives(options);
  const PipelineOptions& pipeline = options.pipeline;
  const bool preprocesses = !pipeline.distances && !holds(InstabilitySource::preprocessing);
  const Matrix raw = preprocesses ? table : Matrix();
  prepared_ = prepare(std::move(table), pipeline, execution);
  const int k = settle_k(options.k, prepared_.space, pipeline.algorithm, pipeline.starts, options.seed);

  levels_.models = {{k, prepared_.space.distance, pipeline.algorithm}};
  baseline_ = cluster(prepared_.space, levels_.models[0]);
  levels_.features = {{prepared_.rule.top, prepared_.rule.filter}};
  levels_.preprocessing = {{prepared_.report.transform, prepared_.report.scale}};
  if (!pipeline.distances && !holds(InstabilitySource::features)) levels_.features = feature_levels(prepared_, options);
  if (preprocesses) levels_.preprocessing = preprocessing_levels(raw, prepared_.report, options.alternatives);
  for (const PreprocessingLevel& level : levels_.preprocessing) add_transform(raw, level.transform);
  if (!holds(InstabilitySource::model)) add_other_k();

  const int most_k = std::ranges::max(levels_.models, {}, &ModelLevel::k).k;
  resamples_ =
      draw_resamples(options.resampling, samples(), most_k, std::max(options.resamples, options.repeats), options.seed);
  fit_maps();
  if (!holds(InstabilitySource::model)) add_other_methods();
  count_runs();
}

bool SourceDesign::holds(InstabilitySource source) const {
  return std::ranges::find(options_.hold, source) != options_.hold.end();
}

bool SourceDesign::varies(InstabilitySource source) const {
  switch (source) {
    case InstabilitySource::sampling: return levels_.resamples > 1;
    case InstabilitySource::features: return levels_.features.size() > 1;
    case InstabilitySource::preprocessing: return levels_.preprocessing.size() > 1;
    case InstabilitySource::initialization: return levels_.seeds > 1;
    default: return levels_.models.size() > 1;
  }
}

void SourceDesign::add_transform(const Matrix& raw, Transform transform) {
  if (transform == prepared_.report.transform || other_tables_.contains(transform)) return;
  Matrix cleaned = raw;
  const Indices kept = clean(cleaned, transform, options_.pipeline.max_missing).features;
  // A feature that only this transform makes constant stays, as zeros.
  Matrix& table = other_tables_[transform] = Matrix::Zero(raw.rows(), prepared_.table.cols());
  for (Index j = 0; j < table.cols(); ++j) {
    const auto found = std::ranges::equal_range(kept, prepared_.table_features[j]);
    if (!found.empty()) table.col(j) = cleaned.col(found.begin() - kept.begin());
  }
}

void SourceDesign::add_other_k() {
  constexpr double rival_share = 0.9;
  const ModelLevel base = levels_.models[0];
  const Space& space = prepared_.space;
  for (const int k : options_.alternatives.k.value_or(Indices{})) {
    add_level(levels_.models, {settle_k(k, space, base.algorithm, 1, 0), base.distance, base.algorithm});
  }
  const double width = silhouette_of(space, baseline_);
  for (const int k : {base.k - 1, base.k + 1}) {
    const ModelLevel model{k, base.distance, base.algorithm};
    const bool listed = std::ranges::find(levels_.models, model) != levels_.models.end();
    if (listed || k < 2 || k > most_resampled_clusters(samples())) continue;
    const bool rival =
        !options_.alternatives.k && silhouette_of(space, cluster(space, model)) >= std::min(width, rival_share * width);
    (rival ? levels_.models : levels_.uncrossed_models).push_back(model);
  }
}

void SourceDesign::add_other_methods() {
  const ModelLevel base = levels_.models[0];
  std::vector<Distance> usual;
  // The mixture would use a distance only for its start.
  if (!options_.pipeline.distances && !method_of(base.algorithm).needs_features && prepared_.table.cols() > 1) {
    usual = {Distance::euclidean, Distance::manhattan};
    if (suits_correlation()) usual.push_back(Distance::pearson);
  }
  for (const Distance distance : options_.alternatives.distance.value_or(usual)) {
    add_level(levels_.models, {base.k, distance, base.algorithm});
  }
  for (const Algorithm algorithm :
       options_.alternatives.algorithm.value_or(usual_algorithms(options_.pipeline.distances))) {
    add_level(levels_.models, {base.k, base.distance, algorithm});
  }
}

bool SourceDesign::suits_correlation() const {
  if (std::ssize(columns(0)) < fewest_wide_features) return false;
  return std::ranges::none_of(maps_, [&](const std::vector<FeatureMap>& maps) {
    return std::ranges::any_of(all_indices(std::ssize(maps)),
                               [&](int level) { return has_flat_sample(table_for(level), maps[level]); });
  });
}

void SourceDesign::fit_maps() {
  for (const FeatureLevel& level : levels_.features) {
    const Indices selected =
        level.reselected ? reselect(level, 0) : select_features(prepared_.table, level.top, level.filter);
    std::vector<FeatureMap>& maps = maps_.emplace_back();
    for (int p = 0; const PreprocessingLevel& preprocessing : levels_.preprocessing) {
      maps.push_back(fit_scaling(table_for(p++), selected, preprocessing.scale));
    }
  }
}

void SourceDesign::count_runs() {
  constexpr int usual_seeds = 4;
  const auto is_random = [](const ModelLevel& model) { return method_of(model.algorithm).starts_at_random; };
  const auto is_whole = [&](const Indices& members) { return std::ssize(members) == samples(); };
  if (!holds(InstabilitySource::sampling) && !std::ranges::all_of(resamples_, is_whole)) {
    levels_.resamples = options_.resampling.given.empty() ? options_.resamples : static_cast<int>(resamples_.size());
  }
  if (!holds(InstabilitySource::initialization) && std::ranges::any_of(levels_.models, is_random)) {
    levels_.seeds = options_.seeds.value_or(is_random(levels_.models[0]) ? usual_seeds : 1);
  }
  const auto specifications = levels_.features.size() * levels_.preprocessing.size() * levels_.models.size();
  const auto runs = static_cast<std::int64_t>(specifications) * levels_.resamples * levels_.seeds;
  if (runs == 1) throw InputError("No source is left to vary. Hold fewer sources, or give more levels.");
  if (runs > FactorialLabels::most_runs) {
    throw InputError("These levels cross to " + std::to_string(runs) + " runs, and the limit is " +
                     std::to_string(FactorialLabels::most_runs) + ". Use fewer resamples, seeds or levels.");
  }
}

const Matrix& SourceDesign::table_for(int preprocessing) const {
  const Transform transform = levels_.preprocessing[preprocessing].transform;
  return transform == prepared_.report.transform ? prepared_.table : other_tables_.at(transform);
}

Indices SourceDesign::reselect(const FeatureLevel& rule, int resample) const {
  const Matrix part = prepared_.table(Members(resamples_[resample]), Eigen::placeholders::all);
  return select_features(part, rule.top, rule.filter);
}

Matrix SourceDesign::points(int features, int preprocessing) const {
  return maps_[features][preprocessing].apply(table_for(preprocessing));
}

void SourceDesign::with_space(int features, int preprocessing, Distance distance, const Execution& execution,
                              const std::function<void(const Space&)>& use) const {
  if (features == 0 && preprocessing == 0 && distance == prepared_.space.distance) {
    use(prepared_.space);
  } else {
    use(make_space(points(features, preprocessing), distance, execution));
  }
}

Labels SourceDesign::cluster(const Space& space, const ModelLevel& model) const {
  return reference_labels(space, model.algorithm, model.k, options_.pipeline.starts, options_.seed);
}

}  // namespace holdfast
