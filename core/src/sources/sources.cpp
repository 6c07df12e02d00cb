#include "holdfast/sources.hpp"

#include <algorithm>
#include <utility>

#include "cluster/method.hpp"
#include "sources/contrasts.hpp"
#include "sources/decomposition.hpp"
#include "sources/factorial.hpp"
#include "sources/levels.hpp"
#include "stability/draws.hpp"
#include "support/memory.hpp"

namespace holdfast {
namespace {

/// An upper bound, since the levels are not known until the table has been prepared.
Execution within_memory(const Matrix& table, const SourcesOptions& options, const Execution& execution) {
  const PipelineOptions& pipeline = options.pipeline;
  const auto columns = static_cast<double>(pipeline.distances ? 0 : table.cols());
  double widest = 0;
  for (const int top : options.alternatives.top.value_or(Indices{})) widest = std::max(widest, top > 0 ? top : columns);
  widest = std::min(columns, std::max(widest, 2.0 * static_cast<double>(selected_count(table.cols(), pipeline))));
  std::vector<Algorithm> algorithms = options.alternatives.algorithm.value_or(usual_algorithms(pipeline.distances));
  add_level(algorithms, pipeline.algorithm);
  const bool transforms = !options.alternatives.transform || !options.alternatives.transform->empty();

  const auto shared = [&](double samples) {
    const double table_copies = transforms ? 3 : 1;
    return prepared_bytes(samples, table.cols(), pipeline) + 8 * samples * columns * table_copies +
           2 * samples * FactorialLabels::most_runs;
  };
  const auto each_thread = [&](double samples) {
    double bytes = pipeline.distances ? 0 : 8 * samples * (samples + 3 * widest);
    for (const Algorithm algorithm : algorithms) bytes += clustering_bytes(algorithm, samples, widest);
    // Selection is repeated on a copy of a resample's rows, which is freed before any clustering.
    return std::max(bytes, 8 * samples * columns);
  };
  return within_budget(execution, table.rows(), shared, each_thread);
}

}  // namespace

SourcesReport sources(Matrix table, const SourcesOptions& options, const Execution& execution) {
  check_resampled_clusters(static_cast<int>(table.rows()), options.k.value_or(2));
  const Execution limited = within_memory(table, options, execution);
  const SourceDesign design(std::move(table), options, limited.stage("Clustering the baseline", 0, 0.05));
  SourcesReport report;
  report.preparation = design.prepared().report;
  report.labels = design.baseline();
  report.levels = design.levels();
  vary_one_at_a_time(design, report, limited.stage("Varying one choice at a time", 0.05, 0.2));
  cross_sources(design, report, limited.part(0.2, 1));
  return report;
}

}  // namespace holdfast
