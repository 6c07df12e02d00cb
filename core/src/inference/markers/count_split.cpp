#include <utility>

#include "inference/markers/compare.hpp"
#include "inference/markers/counts.hpp"
#include "inference/markers/groups.hpp"
#include "inference/markers/methods.hpp"
#include "pipeline/transform_plan.hpp"
#include "support/linalg.hpp"
#include "support/parallel.hpp"

namespace holdfast::marker {
namespace {

Vector dispersions_for(const Matrix& counts, Transform transform, const MarkersOptions& options) {
  if (options.counts == CountModel::poisson) return Vector::Zero(counts.cols());
  if (options.dispersion) return Vector::Constant(counts.cols(), *options.dispersion);
  return fit_counts(counts, transform).dispersions;
}

}  // namespace

MarkersResult thinned_markers(Matrix table, const MarkersOptions& options, const Execution& execution) {
  PipelineOptions pipeline = options.pipeline;
  const Transform transform = count_transform(table, pipeline);
  pipeline.transform = transform;
  Matrix train = thin_counts(table, dispersions_for(table, transform, options), options.train_fraction, options.seed,
                             execution.stage("Splitting the counts", 0, 0.4));
  // The test counts are not logged: the mean of a logarithm depends on the depth, and so may the clusters.
  Matrix test = table - train;
  if (transform == Transform::log_counts) {
    const Vector totals = row_sums(test).cwiseMax(1);
    test.array().colwise() *= median(row_sums(table)) / totals.array();
  } else {
    test /= 1 - options.train_fraction;
  }

  const Prepared prepared = prepare(std::move(train), pipeline, execution.stage("Clustering", 0.4, 0.6));
  MarkersResult result = result_for(prepared.report, find_labels(prepared.space, options));
  result.within_donors = !options.donors.empty();
  if (result.within_donors && !divides_donors(result.labels, options.donors)) {
    throw InputError(
        "These clusters sort whole donors, and both parts of a count carry its donor's level, so the method "
        "count-split would test what it clustered. Methods that fit as things are: gated, split.");
  }
  apply_transform(table, transform);
  const Indices& columns = prepared.table_features;
  result.tests =
      naive_tests(table(Eigen::placeholders::all, columns), result.labels, execution.stage("Testing features", 0.6, 1));
  for (Index first = 0; const PairTest& pair : result.pairs) {
    const Contrast contrast(result.labels, pair.a, pair.b, options.donors);
    for_each_index(static_cast<int>(columns.size()), execution.silent(), [&](int j) {
      const Comparison found = contrast.compare(test.col(columns[j]));
      result.tests[first + j].difference = found.difference;
      if (contrast.fewest_samples() >= fewest_in_cluster) result.tests[first + j].p = found.cautious_p();
    });
    first += std::ssize(columns);
  }
  name_features(result, columns);
  return result;
}

}  // namespace holdfast::marker
