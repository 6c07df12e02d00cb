// Shuffling a feature changes neither its variability nor its scale, so selection and scaling would come out the same.
// Re-running the pipeline therefore comes down to changing one column of the points, and clustering them again.

#include <algorithm>
#include <cmath>
#include <utility>

#include "inference/markers/compare.hpp"
#include "inference/markers/groups.hpp"
#include "inference/markers/methods.hpp"
#include "resample/monte_carlo.hpp"
#include "support/mirror.hpp"
#include "support/parallel.hpp"
#include "support/random.hpp"

namespace holdfast::marker {
namespace {

/// A feature stops after this many shuffles that are as extreme (Besag and Clifford 1991).
constexpr int enough_as_extreme = 10;

/// A space in which one feature at a time can be shuffled.
class Shuffler {
 public:
  explicit Shuffler(const Space& original) : original_(&original) {}

  void choose(Index column) {
    if (space_.points.size() == 0) space_ = *original_;
    space_.points.col(column_) = original_->points.col(column_);
    column_ = column;
    if (space_.is_squared()) return;
    others_.resize(space_.size(), space_.size());
    for_lower_columns([&](Index i, Index count, const auto& gaps) {
      const auto whole = original_->distances.col(i).tail(count).array();
      if (space_.distance == Distance::euclidean) {
        others_.col(i).tail(count) = (whole.square() - gaps.square()).max(0);
      } else {
        others_.col(i).tail(count) = (whole - gaps.abs()).max(0);
      }
    });
  }

  const Space& shuffled(const Indices& order) {
    space_.points.col(column_) = original_->points.col(column_)(order);
    // Correlations and cosines are no sums over the features.
    if (space_.is_squared()) return space_ = make_space(std::move(space_.points), space_.distance);
    for_lower_columns([&](Index i, Index count, const auto& gaps) {
      const auto others = others_.col(i).tail(count).array();
      if (space_.distance == Distance::euclidean) {
        space_.distances.col(i).tail(count) = (others + gaps.square()).sqrt();
      } else {
        space_.distances.col(i).tail(count) = others + gaps.abs();
      }
    });
    mirror_lower(space_.distances);
    return space_;
  }

 private:
  /// Visits each sample with the chosen feature's differences from it to the `count` samples from it on.
  template <class Visit>
  void for_lower_columns(Visit visit) const {
    const auto values = space_.points.col(column_).array();
    for (Index i = 0; i < values.size(); ++i) visit(i, values.size() - i, values.tail(values.size() - i) - values[i]);
  }

  const Space* original_;
  Space space_;
  Matrix others_;  ///< The other features' part of the distances, which for Euclidean ones are squared.
  Index column_ = 0;
};

/// Each pair's difference in means over its standard error, up to a factor that no shuffle changes.
std::vector<double> contrasts(const Vector& values, const Labels& labels) {
  const Vector sizes = cluster_sizes(labels);
  const Matrix means = group_means(values, labels);
  std::vector<double> found;
  for (Index a = 0; a < sizes.size(); ++a) {
    for (Index b = a + 1; b < sizes.size(); ++b) {
      found.push_back(std::abs(means(a, 0) - means(b, 0)) / std::sqrt(1 / sizes[a] + 1 / sizes[b]));
    }
  }
  return found;
}

/// A p-value for each pair. New clusters have no counterparts among the old, so each pair is set against the largest
/// contrast of a shuffle.
Vector shuffle_feature(const Prepared& prepared, const Labels& labels, int feature, const MarkersOptions& options,
                       Shuffler& shuffler) {
  const Indices& columns = prepared.map.columns;
  const auto column = std::ranges::lower_bound(columns, feature);
  const bool clustered = column != columns.end() && *column == feature;
  if (clustered) shuffler.choose(column - columns.begin());

  const Vector values = prepared.table.col(feature).array() - prepared.table.col(feature).mean();
  const std::vector<double> observed = contrasts(values, labels);
  Vector p = Vector::Zero(std::ssize(observed));  // 0 until a pair is settled.
  Indices as_extreme(observed.size());
  Indices order = all_indices(values.size());
  Random random(options.seed, "permutation", feature);
  for (int done = 1; (p.array() == 0).any(); ++done) {
    random.shuffle(order);
    const Labels found = clustered ? find_labels(shuffler.shuffled(order), options) : labels;
    double largest = 0;
    for (const double contrast : contrasts(values(order), found)) largest = std::max(largest, contrast);
    for (int at = 0; at < p.size(); ++at) {
      if (p[at] > 0) continue;
      // The same split, summed in another order, must count as a tie.
      as_extreme[at] += largest >= observed[at] * (1 - 1e-10) ? 1 : 0;
      if (done == options.permutations) p[at] = monte_carlo_p(as_extreme[at], done);
      if (as_extreme[at] == enough_as_extreme) p[at] = static_cast<double>(enough_as_extreme) / done;
    }
  }
  return p;
}

}  // namespace

MarkersResult permuted_markers(Matrix table, const MarkersOptions& options, const Execution& execution) {
  const Prepared prepared = prepare(std::move(table), options.pipeline, execution.stage("Clustering", 0, 0.005));
  MarkersResult result = result_for(prepared.report, find_labels(prepared.space, options));
  result.tests = naive_tests(prepared.table, result.labels, execution.stage("Testing features", 0.005, 0.01));

  const auto features = static_cast<int>(prepared.table.cols());
  const auto bytes_a_thread = 32 * static_cast<double>(prepared.space.distances.size() + prepared.space.points.size());
  for_each_index(features, execution.stage("Shuffling and clustering again", 0.01, 1).each_taking(bytes_a_thread),
                 [&, shuffler = Shuffler(prepared.space)](int j) mutable {
                   const auto shuffle = [&] { return shuffle_feature(prepared, result.labels, j, options, shuffler); };
                   for (int at = 0; const double p : execution.replicate("permutation", j, shuffle)) {
                     result.tests[at++ * features + j].p = p;
                   }
                 });
  name_features(result, prepared.table_features);
  return result;
}

}  // namespace holdfast::marker
