#include "inference/markers/methods.hpp"

#include <limits>
#include <utility>

#include "cluster/clusterer.hpp"
#include "inference/markers/compare.hpp"
#include "pipeline/clean.hpp"
#include "support/parallel.hpp"

namespace holdfast::marker {

Labels find_labels(const Space& space, const MarkersOptions& options) {
  if (!options.labels.empty()) return options.labels;
  Random random(options.seed, "marker clusters");
  return cluster_all(space, options.pipeline.algorithm, options.k, options.pipeline.starts, random).labels;
}

MarkersResult result_for(Preparation preparation, const Labels& labels) {
  MarkersResult result;
  result.preparation = std::move(preparation);
  result.clusters = result.labels = labels;
  result.pairs = pairs_of(labels);
  return result;
}

void name_features(MarkersResult& result, const Indices& input_columns) {
  for (MarkerTest& test : result.tests) test.feature = input_columns[test.feature];
}

MarkersResult external_markers(Matrix table, const MarkersOptions& options, const Execution& execution) {
  // Nothing is clustered, so gaps need no filling.
  const Eigen::ArrayXX<bool> present = table.array().isFinite();
  MarkersResult result =
      result_for(clean(table, options.pipeline.transform, options.pipeline.max_missing), options.labels);
  const Indices& columns = result.preparation.features;
  table = present(Eigen::placeholders::all, columns).select(table, std::numeric_limits<double>::quiet_NaN());
  result.preparation.imputed = 0;

  result.tests = naive_tests(table, options.labels, execution.stage("Testing features", 0, 1));
  for (Index first = 0; const PairTest& pair : result.pairs) {
    const Contrast contrast(options.labels, pair.a, pair.b, options.donors);
    for_each_index(static_cast<int>(table.cols()), execution.silent(), [&](int j) {
      const Comparison found = contrast.compare(table.col(j));
      result.tests[first + j].difference = found.difference;
      result.tests[first + j].p = found.p();
    });
    first += table.cols();
  }
  name_features(result, columns);
  return result;
}

}  // namespace holdfast::marker
