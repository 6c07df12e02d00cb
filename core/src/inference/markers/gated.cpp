#include <algorithm>
#include <cmath>
#include <utility>

#include "inference/markers/compare.hpp"
#include "inference/markers/gate.hpp"
#include "inference/markers/groups.hpp"
#include "inference/markers/methods.hpp"
#include "support/parallel.hpp"

namespace holdfast::marker {
namespace {

/// The independent units that the gate and the inflation are judged on. A donor's samples are alike, which would
/// otherwise pass for groups: so they are averaged, or else compared only with each other.
class Units {
 public:
  Units(const Labels& labels, const Labels& donors)
      : donors_(&donors),
        within_(!donors.empty() && divides_donors(labels, donors)),
        labels_(donors.empty() || within_ ? labels : majority_labels(labels, donors)) {}

  [[nodiscard]] bool within_donors() const { return within_; }

  [[nodiscard]] const Labels& labels() const { return labels_; }

  [[nodiscard]] Matrix of(const Matrix& table) const {
    if (donors_->empty()) return table;
    return within_ ? within_groups(table, *donors_) : group_means(table, *donors_);
  }

 private:
  const Labels* donors_;
  bool within_;
  Labels labels_;
};

/// Where the clustering cannot be repeated on Euclidean null tables, k-means stands in. It maximises the gate's
/// statistic, so it errs towards a closed gate.
Reclustering reclustering_for(const MarkersOptions& options) {
  const PipelineOptions& pipeline = options.pipeline;
  const bool repeatable = options.labels.empty() && options.donors.empty() && pipeline.distance == Distance::euclidean;
  return {repeatable ? pipeline.algorithm : Algorithm::kmeans, pipeline.starts, options.seed};
}

/// Labels above those of the gate belong to clusters that hold the majority of no donor.
Labels merged_labels(Labels labels, const Gate& gate) {
  for (int& label : labels) label = label < std::ssize(gate.group_of) ? gate.group_of[label] : label;
  return labels;
}

Vector inflation_in_tested_groups(const Prepared& prepared, const Units& units, const Gate& gate,
                                  const Reclustering& reclustering, const Execution& execution) {
  const Labels labels = merged_labels(units.labels(), gate);
  Indices tested;
  for (int i = 0; i < std::ssize(labels); ++i) {
    const auto holds = [&](const PairTest& pair) { return pair.a == labels[i] || pair.b == labels[i]; };
    if (std::ranges::any_of(gate.pairs, holds)) tested.push_back(i);
  }
  Matrix table = units.of(prepared.table);
  if (tested.size() < labels.size()) table = rows_of(table, tested);
  return inflation(rows_of(units.of(prepared.space.points), tested), std::move(table), entries_of(labels, tested),
                   reclustering, execution);
}

Maybe deflated(Maybe p, double inflation) {
  if (!p || inflation == 1) return p;
  return 2 * normal_cdf(normal_quantile(std::max(*p, 1e-300) / 2) / std::sqrt(inflation));
}

}  // namespace

MarkersResult gated_markers(Matrix table, const MarkersOptions& options, const Execution& execution) {
  const Prepared prepared = prepare(std::move(table), options.pipeline, execution.stage("Clustering", 0, 0.05));
  const Labels clusters = find_labels(prepared.space, options);
  const Units units(clusters, options.donors);
  const Reclustering reclustering = reclustering_for(options);
  const Gate gate = pass_gate(units.of(prepared.space.points), units.labels(), options.fdr, reclustering,
                              execution.stage("Comparing with one population", 0.05, 0.7));

  MarkersResult result = result_for(prepared.report, merged_labels(clusters, gate));
  result.clusters = clusters;
  result.separation_p = gate.p;
  result.within_donors = units.within_donors();
  result.tests = naive_tests(prepared.table, result.labels, execution.stage("Testing features", 0.7, 0.75));
  const Vector factors = gate.pairs.empty()
                             ? Vector()
                             : inflation_in_tested_groups(prepared, units, gate, reclustering,
                                                          execution.stage("Allowing for the clustering", 0.75, 1));
  const auto features = static_cast<int>(prepared.table.cols());
  for (const PairTest& passed : gate.pairs) {
    const auto pair = std::ranges::find_if(
        result.pairs, [&](const PairTest& other) { return other.a == passed.a && other.b == passed.b; });
    *pair = passed;
    const Contrast contrast(result.labels, passed.a, passed.b, options.donors);
    for_each_index(features, execution.silent(), [&](int j) {
      MarkerTest& test = result.tests[(pair - result.pairs.begin()) * features + j];
      test.p = test.naive_p;
      if (!options.donors.empty()) {
        const Comparison by_donor = contrast.compare(prepared.table.col(j));
        test.difference = by_donor.difference;
        test.p = by_donor.p();
      }
      test.p = deflated(test.p, factors[j]);
    });
  }
  name_features(result, prepared.table_features);
  return result;
}

}  // namespace holdfast::marker
