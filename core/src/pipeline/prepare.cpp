#include "pipeline/prepare.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/clean.hpp"

namespace holdfast {
namespace {

/// Looks at the clean features one by one, and then settles how they are selected and scaled.
class Survey {
 public:
  Survey(const PipelineOptions& options, Index features)
      : options_(&options), selects_(selected_count(features, options) < features) {}

  void add(const VectorView& feature) {
    const Filter filter = options_->filter;
    if (selects_ || !options_->scale) variances_.push_back(variability(feature, Filter::variance));
    if (selects_) scores_.push_back(filter == Filter::variance ? variances_.back() : variability(feature, filter));
    if (filter == Filter::cv) has_negatives_ = has_negatives_ || feature.minCoeff() < 0;
  }

  /// Completes what `clean` reported, and returns the selected columns among the clean ones.
  Indices settle(Prepared& prepared) const {
    Preparation& report = prepared.report;
    const Index features = std::ssize(report.features);
    const Index selected = selected_count(features, *options_);
    report.top = selected < features ? static_cast<int>(selected) : 0;
    if (report.top > 0 && has_negatives_) {
      throw InputError("The coefficient of variation means nothing for negative values. Filter by variance or mad.");
    }
    report.scale = options_->scale ? *options_->scale : choose_scale(as_vector(variances_));
    prepared.rule = {report.top, options_->filter, report.scale};
    Indices columns = report.top > 0 ? highest(as_vector(scores_), report.top) : all_indices(features);
    prepared.table_features = std::exchange(report.features, {});
    for (const int column : columns) report.features.push_back(prepared.table_features[column]);
    return columns;
  }

 private:
  const PipelineOptions* options_;
  bool selects_;
  std::vector<double> variances_;
  std::vector<double> scores_;
  bool has_negatives_ = false;
};

}  // namespace

Index selected_count(Index features, const PipelineOptions& options) {
  constexpr int usual_top = 2000;
  const int top = options.top.value_or(usual_top);
  return top == 0 ? features : std::min<Index>(top, features);
}

double prepared_bytes(double samples, Index features, const PipelineOptions& options) {
  const Index columns = options.distances ? 0 : features + 3 * selected_count(features, options);
  return sizeof(double) * samples * (samples + static_cast<double>(columns));
}

Prepared prepare(Matrix table, const PipelineOptions& options, const Execution& execution) {
  Prepared prepared;
  if (options.distances) {
    prepared.space = space_of_distances(std::move(table));
    return prepared;
  }
  prepared.report = clean(table, options.transform, options.max_missing);
  Survey survey(options, table.cols());
  for (const auto& feature : table.colwise()) survey.add(feature);
  Indices columns = survey.settle(prepared);
  prepared.map = fit_scaling(table, std::move(columns), prepared.rule.scale);
  prepared.space = make_space(prepared.map.apply(table), options.distance, execution);
  prepared.table = std::move(table);
  return prepared;
}

Prepared prepare_selected(const FeatureSource& table, const PipelineOptions& options, const Execution& execution) {
  if (options.distances) return prepare(table.read_all(), options);
  const TransformPlan plan(table, options.transform);
  Survey survey(options, table.features());
  Prepared prepared;
  prepared.report = clean(table, plan, options.max_missing, [&](const VectorView& feature) { survey.add(feature); });
  survey.settle(prepared);
  Matrix points = read_clean(table, plan, prepared.report.features);
  if (prepared.rule.scale != Scale::none) points = fit_features(points, {.scale = prepared.rule.scale}).apply(points);
  prepared.space = make_space(std::move(points), options.distance, execution);
  return prepared;
}

}  // namespace holdfast
