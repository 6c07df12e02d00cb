#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <utility>

#include "inference/markers/compare.hpp"
#include "inference/markers/groups.hpp"
#include "inference/markers/methods.hpp"
#include "pipeline/clean.hpp"
#include "support/parallel.hpp"
#include "support/random.hpp"

namespace holdfast::marker {
namespace {

struct Halves {
  Indices train;
  Indices test;
};

/// A donor's samples stay together.
Halves split_at_random(int samples, const MarkersOptions& options) {
  const Labels units = options.donors.empty() ? all_indices(samples) : options.donors;
  const int count = cluster_count(units);
  const auto wanted = static_cast<int>(std::lround(options.train_fraction * count));
  const Indices chosen = Random(options.seed, "split").subset(count, wanted);
  Halves halves;
  for (int i = 0; i < samples; ++i) {
    (std::ranges::binary_search(chosen, units[i]) ? halves.train : halves.test).push_back(i);
  }
  return halves;
}

/// Puts the test table under the table, so that both get the same transform. Features that it lacks are blanked.
Halves append_test_table(Matrix& table, const MarkersOptions& options) {
  const Matrix& second = options.test_table;
  Halves halves{all_indices(table.rows()), all_indices(second.rows())};
  for (int& row : halves.test) row += static_cast<int>(table.rows());
  table.conservativeResize(table.rows() + second.rows(), Eigen::NoChange);
  table.bottomRows(second.rows()) = second;
  for (Index j = 0; j < table.cols(); ++j) {
    if (!second.col(j).array().isFinite().any()) table.col(j).setConstant(std::numeric_limits<double>::quiet_NaN());
  }
  return halves;
}

void require_enough(const Halves& halves, const MarkersOptions& options) {
  const int to_cluster = options.labels.empty() ? options.k + 1 : 2;
  if (std::ssize(halves.train) >= to_cluster && std::ssize(halves.test) >= 2 * fewest_in_cluster) return;
  throw InputError("The split leaves " + std::to_string(halves.train.size()) + " samples to cluster and " +
                   std::to_string(halves.test.size()) + " to test, and needs " + std::to_string(to_cluster) + " and " +
                   std::to_string(2 * fewest_in_cluster) + ". Use more samples, or the method gated.");
}

/// Gives new samples the cluster with the nearest mean, by all the clustered features or by all but one.
class NearestMean {
 public:
  NearestMean(const Matrix& train, const Labels& labels, Matrix test)
      : means_(group_means(train, labels)),
        test_(std::move(test)),
        squares_(Matrix::Zero(test_.rows(), means_.rows())) {
    for (Index j = 0; j < test_.cols(); ++j) {
      for (Index c = 0; c < means_.rows(); ++c)
        squares_.col(c).array() += (test_.col(j).array() - means_(c, j)).square();
    }
    for (int c = 0; c < means_.rows(); ++c) {
      if (std::ranges::count(labels, c) == 0) squares_.col(c).setConstant(std::numeric_limits<double>::infinity());
    }
  }

  [[nodiscard]] Labels by_all() const { return nearest(squares_); }

  [[nodiscard]] Labels without(Index column) const {
    // Nothing would be left but rounding errors, which come from the feature itself.
    if (test_.cols() == 1) return nearest(Matrix::Zero(test_.rows(), 1));
    Matrix rest = squares_;
    for (Index c = 0; c < rest.cols(); ++c) {
      rest.col(c).array() -= (test_.col(column).array() - means_(c, column)).square();
    }
    return nearest(rest);
  }

 private:
  static Labels nearest(const Matrix& squares) {
    Labels labels(squares.rows());
    for (Index i = 0; i < squares.rows(); ++i) squares.row(i).minCoeff(&labels[i]);
    return labels;
  }

  Matrix means_;
  Matrix test_;
  Matrix squares_;
};

}  // namespace

MarkersResult split_markers(Matrix table, const MarkersOptions& options, const Execution& execution) {
  const auto samples = static_cast<int>(table.rows());
  const bool second_table = options.test_table.size() > 0;
  const Halves halves = second_table ? append_test_table(table, options) : split_at_random(samples, options);
  require_enough(halves, options);
  const Preparation cleaning = clean(table, options.pipeline.transform, options.pipeline.max_missing);
  PipelineOptions pipeline = options.pipeline;
  pipeline.transform = Transform::none;
  const Prepared train = prepare(rows_of(table, halves.train), pipeline, execution.stage("Clustering", 0, 0.3));
  const Labels train_labels = find_labels(train.space, options);
  const Matrix test = table(halves.test, train.table_features);
  const NearestMean assign(train.space.points, train_labels, train.map.apply(test));

  Labels labels(table.rows());
  const Labels test_labels = assign.by_all();
  for (int at = 0; const int sample : halves.train) labels[sample] = train_labels[at++];
  for (int at = 0; const int sample : halves.test) labels[sample] = test_labels[at++];
  labels.resize(samples);
  MarkersResult result = result_for(cleaning, labels);
  result.preparation.scale = train.report.scale;
  result.preparation.top = train.report.top;
  result.preparation.features = entries_of(cleaning.features, train.report.features);
  result.preparation.dropped_constant += train.report.dropped_constant;
  (second_table ? result.test_labels : result.held_out) = second_table ? test_labels : halves.test;
  result.tests = naive_tests(table(Eigen::seqN(0, samples), train.table_features), labels,
                             execution.stage("Testing features", 0.3, 0.5));

  const Labels donors = entries_of(options.donors, halves.test);
  const Indices& columns = train.map.columns;
  const std::vector<Contrast> usual = contrasts_of(test_labels, result.pairs, donors);
  for_each_index(static_cast<int>(test.cols()), execution.stage("Testing features", 0.5, 1), [&](int j) {
    const auto column = std::ranges::lower_bound(columns, j);
    const Labels blind =
        column != columns.end() && *column == j ? assign.without(column - columns.begin()) : test_labels;
    // One feature seldom moves a sample.
    const bool moves = blind != test_labels;
    const std::vector<Contrast> own = moves ? contrasts_of(blind, result.pairs, donors) : std::vector<Contrast>();
    for (Index at = 0; const Contrast& contrast : moves ? own : usual) {
      MarkerTest& row = result.tests[at++ * test.cols() + j];
      const Comparison found = contrast.compare(test.col(j));
      row.difference = found.difference;
      if (contrast.fewest_samples() >= fewest_in_cluster) row.p = found.cautious_p();
    }
  });
  name_features(result, entries_of(cleaning.features, train.table_features));
  return result;
}

}  // namespace holdfast::marker
