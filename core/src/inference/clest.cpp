#include "inference/clest.hpp"

#include <algorithm>

#include "cluster/assign.hpp"
#include "resample/monte_carlo.hpp"
#include "support/linalg.hpp"
#include "support/parallel.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

constexpr int starts = 10;

/// One minus the Rand index.
double disagreement(const Eigen::MatrixXi& counts) {
  const double samples = counts.sum();
  const double either = pairs_within(counts.rowwise().sum()) + pairs_within(counts.colwise().sum());
  return (either - 2 * pairs_within(counts)) / (samples * (samples - 1) / 2);
}

Vector median_errors(const Space& space, KRange ks, int splits, Random& random) {
  const Clusterer learner = make_clusterer(space, Algorithm::kmeans, starts);
  const Clusterer tester = learner;  // NOLINT(performance-unnecessary-copy-initialization): each keeps its own result.
  Indices order = all_indices(space.size());
  const Members test = Members(order).first(order.size() / 3);
  const Members learning = Members(order).subspan(test.size());
  Labels predicted(test.size());
  Matrix errors(splits, ks.count());
  for (int split = 0; split < splits; ++split) {
    random.shuffle(order);
    const auto learnt = learner(learning, ks, random);
    const auto found = tester(test, ks, random);
    for (int at = 0; at < ks.count(); ++at) {
      const Labels everyone = assign_rest(space, Algorithm::kmeans, learning, learnt[at].labels);
      std::ranges::transform(test, predicted.begin(), [&](int sample) { return everyone[sample]; });
      errors(split, at) = disagreement(contingency(predicted, found[at].labels));
    }
  }
  Vector medians(ks.count());
  for (int at = 0; at < ks.count(); ++at) medians[at] = median(errors.col(at));
  return medians;
}

Vector principal_ranges(const Matrix& points) {
  const Matrix scores = principal_scores(centred(points));
  return scores.colwise().maxCoeff() - scores.colwise().minCoeff();
}

}  // namespace

std::optional<Clest> clest(const Matrix& points, const OpinionOptions& options, const Execution& execution) {
  // With fewer than two test samples a cluster, nearly all pairs are apart and any prediction looks right.
  const KRange ks{2, std::min(options.max_k, static_cast<int>(points.rows()) / 6)};
  const int nulls = options.clest_simulations;
  if (ks.count() < 1 || nulls == 0) return std::nullopt;
  const Vector ranges = principal_ranges(points);
  Matrix errors(nulls + 1, ks.count());
  const auto errors_of = [&](int table) {
    Random random(options.seed, "clest", table);
    Matrix drawn = table == 0 ? points : Matrix(points.rows(), ranges.size());
    for (Index j = 0; table > 0 && j < drawn.cols(); ++j) {
      for (double& value : drawn.col(j)) value = ranges[j] * random.uniform();
    }
    return median_errors(make_space(std::move(drawn), Distance::euclidean), ks, options.splits, random);
  };
  for_each_index(
      nulls + 1, execution.each_taking(24 * static_cast<double>(points.rows() * points.rows())),
      [&](int table) { errors.row(table) = execution.replicate("clest", table, [&] { return errors_of(table); }); });

  // The paper's thresholds: p at most 0.05, and a gain in agreement of at least 0.05.
  Clest result{1, {}};
  double best_gain = 0.05;
  for (int at = 0; at < ks.count(); ++at) {
    const auto simulated = errors.col(at).tail(nulls);
    const ClestFit fit{at + 2, errors(0, at), simulated.mean(),
                       monte_carlo_p((simulated.array() <= errors(0, at)).count(), nulls)};
    if (fit.p <= 0.05 && fit.null_error - fit.error >= best_gain) {
      best_gain = fit.null_error - fit.error;
      result.k = fit.k;
    }
    result.by_k.push_back(fit);
  }
  return result;
}

}  // namespace holdfast
