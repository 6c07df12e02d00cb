#include "sources/levels.hpp"

#include "pipeline/transform_plan.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

std::vector<int> usual_tops(const Prepared& prepared, const PipelineOptions& pipeline) {
  const int top = prepared.rule.top;
  if (top > 0) return {std::max(top / 2, std::min(top, 2)), 2 * top};
  // Someone who asked for every feature has no selection to vary.
  const int features = static_cast<int>(prepared.table.cols());
  if (pipeline.top || features < fewest_wide_features) return {};
  return {features / 2, features / 4};
}

/// Whether the values are positive, and most features have a long right tail.
bool is_skewed(const Matrix& raw) {
  Index skewed = 0;
  for (const auto& feature : raw.colwise()) {
    if ((feature.array() <= 0).any()) return false;
    if (feature.allFinite() && feature.mean() > 1.2 * median(feature)) ++skewed;
  }
  return 2 * skewed > raw.cols();
}

/// Unlogged counts or intensities are no serious alternative to logged ones, so they are not tried.
std::vector<Transform> usual_transforms(const Matrix& raw, Transform baseline) {
  if (baseline == Transform::log_counts) return {Transform::log2};
  const Transform suggested = choose_transform(raw);
  if (suggested == Transform::none && baseline == Transform::none && is_skewed(raw)) return {Transform::log2};
  return {suggested};
}

}  // namespace

std::vector<FeatureLevel> feature_levels(const Prepared& prepared, const SourcesOptions& options) {
  const Filter filter = prepared.rule.filter;
  std::vector<FeatureLevel> levels{{prepared.rule.top, filter}};
  for (const int top : options.alternatives.top.value_or(usual_tops(prepared, options.pipeline))) {
    add_level(levels, {top < prepared.table.cols() ? top : 0, filter});
  }
  const auto selecting = std::ranges::find_if(levels, [](const FeatureLevel& level) { return level.top > 0; });
  if (selecting == levels.end()) return levels;
  const int top = selecting->top;
  const Filter usual = filter == Filter::variance ? Filter::mad : Filter::variance;
  for (const Filter other : options.alternatives.filter.value_or(std::vector{usual})) add_level(levels, {top, other});
  if (prepared.rule.top > 0) add_level(levels, {top, filter, true});
  const bool by_cv = std::ranges::find(levels, Filter::cv, &FeatureLevel::filter) != levels.end();
  if (by_cv && prepared.table.minCoeff() < 0) {
    throw InputError("The filter cv cannot be tried on negative values. Try variance or mad.");
  }
  return levels;
}

std::vector<PreprocessingLevel> preprocessing_levels(const Matrix& raw, const Preparation& baseline,
                                                     const Alternatives& alternatives) {
  std::vector<PreprocessingLevel> levels{{baseline.transform, baseline.scale}};
  for (const Scale scale : alternatives.scale.value_or(std::vector{Scale::none, Scale::zscore, Scale::robust})) {
    add_level(levels, {baseline.transform, scale});
  }
  for (const Transform transform :
       alternatives.transform ? *alternatives.transform : usual_transforms(raw, baseline.transform)) {
    if (!allows_transform(raw, transform)) {
      throw InputError("A logarithm cannot be tried on negative values. Take it out of the transforms to try.");
    }
    add_level(levels, {transform, baseline.scale});
  }
  return levels;
}

std::vector<Algorithm> usual_algorithms(bool distances) {
  if (distances) return {Algorithm::pam, Algorithm::ward, Algorithm::average};
  return {Algorithm::pam, Algorithm::kmeans, Algorithm::ward, Algorithm::mixture};
}

}  // namespace holdfast
