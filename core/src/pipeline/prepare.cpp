#include "pipeline/prepare.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/clean.hpp"

namespace holdfast {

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
  Preparation& report = prepared.report;
  report = clean(table, options.transform, options.max_missing);
  const Index selected = selected_count(table.cols(), options);
  report.top = selected < table.cols() ? static_cast<int>(selected) : 0;
  if (report.top > 0 && options.filter == Filter::cv && table.minCoeff() < 0) {
    throw InputError("The coefficient of variation means nothing for negative values. Filter by variance or mad.");
  }
  report.scale = options.scale ? *options.scale : choose_scale(table);

  prepared.rule = {report.top, options.filter, report.scale};
  prepared.map = fit_features(table, prepared.rule);
  prepared.table_features = std::exchange(report.features, {});
  for (const int column : prepared.map.columns) report.features.push_back(prepared.table_features[column]);
  prepared.space = make_space(prepared.map.apply(table), options.distance, execution);
  prepared.table = std::move(table);
  return prepared;
}

}  // namespace holdfast
