#include "holdfast/calibrate.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "inference/markers/compare.hpp"
#include "inference/markers/counts.hpp"
#include "inference/markers/methods.hpp"
#include "inference/markers/samples.hpp"
#include "inference/markers/tally.hpp"
#include "resample/null_tables.hpp"
#include "support/memory.hpp"
#include "support/parallel.hpp"

namespace holdfast {
namespace {

using namespace marker;

/// Draws Gaussian samples like those of a cleaned table.
class Population {
 public:
  Population(const Matrix& table, CalibrationNull null, const Execution& execution)
      : samples_(table.rows()), means_(table.colwise().mean()), sds_(table.cols()) {
    for (Index j = 0; j < table.cols(); ++j) sds_[j] = std::sqrt(variance(table.col(j)));
    if (null == CalibrationNull::correlated) correlated_ = null_tables(table, NullModel::reverse_pca, 0, execution);
  }

  [[nodiscard]] Matrix draw(Index rows, Random& random) const {
    if (!correlated_) return (random.normals(rows, sds_.size()) * sds_.asDiagonal()).rowwise() + means_;
    Matrix table(rows, sds_.size());
    for (Index first = 0; first < rows; first += samples_) {
      const Index count = std::min(samples_, rows - first);
      table.middleRows(first, count) = correlated_(random).topRows(count);
    }
    return table;
  }

 private:
  Index samples_;
  Eigen::RowVectorXd means_;
  Vector sds_;
  NullTables correlated_;
};

/// The options for a simulated table, which holds the cleaned table's features and is transformed already.
MarkersOptions for_simulated(MarkersOptions options, const Prepared& prepared) {
  options.pipeline.transform = Transform::none;
  options.pipeline.scale = prepared.report.scale;
  Matrix& covariance = options.noise.covariance;
  if (covariance.size() > 0) covariance = covariance(prepared.table_features, prepared.table_features).eval();
  return options;
}

double most_bytes(double samples, Index features, MarkersOptions options, std::span<const MarkerMethod> methods) {
  double most = 0;
  for (const MarkerMethod method : methods) {
    options.method = method;
    most = std::max(most, markers_bytes(samples, features, options));
  }
  return most;
}

/// One Gaussian table, and what each method makes of it.
class Trial {
 public:
  Trial(const Population& population, const Prepared& prepared, MarkersOptions options, int index)
      : options_(std::move(options)), random_(options_.seed, "calibration", index) {
    options_.seed = random_.next_seed();
    table_ = population.draw(prepared.table.rows(), random_);
    if (options_.test_table.size() > 0) options_.test_table = population.draw(options_.test_table.rows(), random_);
    // Labels that were clustered elsewhere cannot be made again, so the pipeline's algorithm stands in.
    MarkersOptions clustering = options_;
    if (!options_.external && !options_.labels.empty()) {
      clustering.k = cluster_count(by_first_appearance(options_.labels));
      clustering.labels.clear();
    }
    labels_ = find_labels(options_.external ? Space{} : prepare(table_, options_.pipeline).space, clustering);
    if (!options_.labels.empty()) options_.labels = labels_;
  }

  [[nodiscard]] Tally naive() const {
    return tally(naive_tests(table_, labels_, {}), &MarkerTest::naive_p, options_.fdr);
  }

  Tally run(MarkerMethod method) {
    options_.method = method;
    return tally(markers(table_, options_, {}).tests, &MarkerTest::p, options_.fdr);
  }

  /// Count splitting needs counts, so it gets a table of its own.
  Tally run_on_counts(const CountFit& fit, MarkersOptions options) {
    options.method = MarkerMethod::count_split;
    options.seed = options_.seed;
    return tally(markers(draw_counts(fit, random_), options, {}).tests, &MarkerTest::p, options.fdr);
  }

 private:
  MarkersOptions options_;
  Random random_;
  Matrix table_;
  Labels labels_;
};

}  // namespace

CalibrateResult calibrate(Matrix table, const CalibrateOptions& options, const Execution& execution) {
  MarkersOptions settled = options.markers;
  keep_usable_samples(table, settled);
  for (const MarkerMethod method : options.methods) {
    settled.method = method;
    require_fit(table, settled);
  }
  const auto trial_bytes = [&](double samples) { return most_bytes(samples, table.cols(), settled, options.methods); };
  const Execution limited = within_budget(execution, table.rows(), trial_bytes, trial_bytes);
  std::optional<CountFit> counts;
  if (std::ranges::count(options.methods, MarkerMethod::count_split) > 0) {
    counts = fit_counts(table, count_transform(table, settled.pipeline));
  }
  const Prepared prepared = prepare(std::move(table), settled.pipeline, limited.stage("Preparing", 0, 0.005));
  const Population population(prepared.table, options.null, limited.stage("Preparing", 0.005, 0.01));
  const MarkersOptions simulated = for_simulated(settled, prepared);

  // A table's column holds the ordinary test's tally, and below it each method's.
  constexpr Index height = Tally::RowsAtCompileTime;
  Matrix tallies(height * (1 + std::ssize(options.methods)), options.simulations);
  const auto run_trial = [&](int index) {
    Trial trial(population, prepared, simulated, index);
    Vector column(tallies.rows());
    column.head<height>() = trial.naive();
    for (Index at = 1; const MarkerMethod method : options.methods) {
      const bool on_counts = method == MarkerMethod::count_split;
      column.segment<height>(height * at++) = on_counts ? trial.run_on_counts(*counts, settled) : trial.run(method);
    }
    return column;
  };
  const Execution sampling = limited.stage("Testing tables without groups", 0.01, 1);
  for_each_index(options.simulations, sampling, [&](int index) {
    tallies.col(index) = limited.replicate("calibration", index, [&] { return run_trial(index); });
  });

  CalibrateResult result{prepared.report, summarise(tallies.topRows(height)), {}};
  for (Index first = height; first < tallies.rows(); first += height) {
    result.methods.push_back(summarise(tallies.middleRows(first, height)));
  }
  return result;
}

}  // namespace holdfast
