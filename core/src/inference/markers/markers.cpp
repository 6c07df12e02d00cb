#include "holdfast/markers.hpp"

#include <cmath>
#include <set>
#include <utility>

#include "inference/markers/compare.hpp"
#include "inference/markers/groups.hpp"
#include "inference/markers/methods.hpp"
#include "inference/markers/samples.hpp"
#include "pipeline/transform_plan.hpp"
#include "support/memory.hpp"

namespace holdfast {
namespace {

MarkersResult run_method(Matrix table, const MarkersOptions& options, const Execution& execution) {
  using namespace marker;
  if (options.external) return external_markers(std::move(table), options, execution);
  switch (options.method) {
    case MarkerMethod::selective: return selective_markers(std::move(table), options, execution);
    case MarkerMethod::permutation: return permuted_markers(std::move(table), options, execution);
    case MarkerMethod::split: return split_markers(std::move(table), options, execution);
    case MarkerMethod::count_split: return thinned_markers(std::move(table), options, execution);
    case MarkerMethod::gated: break;
  }
  return gated_markers(std::move(table), options, execution);
}

int count_naive_markers(const std::vector<MarkerTest>& tests, double fdr) {
  std::set<int> features;
  for (int i = 0; const Maybe q : marker::q_values(tests, &MarkerTest::naive_p)) {
    if (q.value_or(1) <= fdr) features.insert(tests[i].feature);
    ++i;
  }
  return static_cast<int>(features.size());
}

}  // namespace

MarkersResult markers(Matrix table, const MarkersOptions& options, const Execution& execution) {
  const Index samples = table.rows();
  MarkersOptions settled = options;
  const Indices kept = marker::keep_usable_samples(table, settled);
  marker::require_fit(table, settled);
  const Execution limited = within_budget(
      execution, table.rows(), [&](double count) { return marker::markers_bytes(count, table.cols(), settled); });
  MarkersResult result = run_method(std::move(table), settled, limited);

  const std::vector<Maybe> q = marker::q_values(result.tests, &MarkerTest::p);
  for (int i = 0; MarkerTest& test : result.tests) test.q = q[i++];
  result.naive_markers = count_naive_markers(result.tests, options.fdr);
  for (Labels* labels : {&result.clusters, &result.labels}) {
    Labels all(samples, -1);
    for (int at = 0; const int sample : kept) all[sample] = (*labels)[at++];
    *labels = std::move(all);
  }
  result.held_out = marker::entries_of(kept, result.held_out);
  return result;
}

Matrix marker_values(Matrix table, Transform transform, const Indices& features, bool standardise) {
  apply_transform(table, transform);
  Matrix values = table(Eigen::placeholders::all, features);
  if (!standardise) return values;
  for (auto feature : values.colwise()) {
    const Eigen::ArrayX<bool> present = feature.array().isFinite();
    const auto count = static_cast<double>(present.count());
    feature.array() -= present.select(feature, 0).sum() / count;
    const double sd = present.select(feature, 0).norm() / std::sqrt(count - 1);
    if (sd > 0) feature /= sd;
  }
  return values;
}

}  // namespace holdfast
