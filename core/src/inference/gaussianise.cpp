#include "inference/gaussianise.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "inference/peaks.hpp"
#include "support/linalg.hpp"
#include "support/panels.hpp"
#include "support/parallel.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// Replaces each feature by its normal scores. Ties are broken at random, or tied samples would form lumps.
/// Ranks would close a gap between groups, so a feature with two peaks is only standardised.
void to_normal_scores(Matrix& table, const Vector& scores, std::uint64_t seed, const Execution& execution) {
  constexpr int chunk = 32;
  const Index count = table.rows();
  for_each_index(
      static_cast<int>((table.cols() + chunk - 1) / chunk), execution,
      [&, entries = std::vector<std::pair<double, int>>(count), sorted = std::vector<double>()](int index) mutable {
        Random random(seed, "ties", index);
        for (Index j = index * chunk; j < std::min<Index>((index + 1) * chunk, table.cols()); ++j) {
          auto feature = table.col(j);
          for (int i = 0; i < count; ++i) entries[i] = {feature[i], i};
          std::ranges::sort(entries, {}, &std::pair<double, int>::first);
          sorted.clear();
          for (const auto& entry : entries) sorted.push_back(entry.first);
          if (has_two_peaks(sorted, table.cols())) {
            feature = (feature.array() - feature.mean()) / std::sqrt(variance(feature));
            continue;
          }
          for (int i = 1, run = 0; i < count; ++i) {
            run = entries[i].first == entries[i - 1].first ? run + 1 : 0;
            if (run > 0) std::swap(entries[i], entries[i - random.below(run + 1)]);
          }
          for (int i = 0; i < count; ++i) feature[entries[i].second] = scores[i];
        }
      });
}

/// Each sample's ridge leverage, and the variance that leverages would have in one Gaussian population.
struct Leverages {
  Eigen::ArrayXd values;
  double gaussian_variance;
};

Leverages leverages(const Matrix& table, const Execution& execution) {
  const auto count = static_cast<double>(table.rows());
  Matrix gram = smaller_gram(table, execution);
  // A larger ridge would let strong factors into the sizes; a smaller one makes them noisy when p is near n.
  const double ridge = 0.1 * gram.trace() / static_cast<double>(gram.rows());
  gram.diagonal().array() += ridge;
  const Matrix root = whiten(gram, Matrix::Identity(gram.rows(), gram.rows()));
  // The hat matrix has the eigenvalues of I - ridge × inverse, whichever side the Gram matrix was taken on.
  Matrix hat = -ridge * row_gram(root.transpose(), execution);
  hat.diagonal().array() += 1;
  Eigen::ArrayXd values = hat.diagonal();
  if (table.rows() > table.cols())
    values = inner_products(Panels<double>(table), Panels<double>(root)).rowwise().squaredNorm();
  const double spread = hat.squaredNorm() - hat.trace() * hat.trace() / (count - 1);
  return {values, std::max(2 * spread / (count * (count + 2)), 0.0)};
}

/// If samples differ in size more than Gaussian ones do, gives them Gaussian sizes, rank for rank, and returns true.
///
/// Size is the Mahalanobis distance from the other samples. Unlike the plain norm it discounts strong factors and
/// groups, so what is evened out is each sample's own noise.
bool even_out_samples(Matrix& table, const Vector& scores, const Execution& execution) {
  const auto [values, gaussian_variance] = leverages(table, execution);
  if (variance(values.matrix()) <= gaussian_variance) return false;
  const double ceiling = 1 - 1 / static_cast<double>(table.rows());
  const Vector sizes = (values / (ceiling - values)).max(1e-12);
  // Squared sizes are about chi-squared, whose cube root is about normal (Wilson and Hilferty 1931).
  const double spread = std::sqrt(gaussian_variance) / (3 * values.mean() * (1 - values.mean() / ceiling));
  Vector factors(table.rows());
  for (int rank = 0; const int sample : ascending_order(sizes)) {
    const double root = std::max(1 - spread * spread + spread * scores[rank++], 0.1);
    factors[sample] = std::sqrt(root * root * root / sizes[sample]);
  }
  table.array().colwise() *= factors.array();
  table = centred(table);
  return true;
}

}  // namespace

Matrix gaussianise(const MatrixView& points, std::uint64_t seed, const Execution& execution) {
  constexpr int most_rounds = 3;
  const auto count = static_cast<double>(points.rows());
  Vector scores(points.rows());
  for (Index i = 0; i < scores.size(); ++i) scores[i] = normal_quantile((static_cast<double>(i) + 0.5) / count);

  const Execution quiet = execution.silent();
  Matrix table = points;
  to_normal_scores(table, scores, seed, quiet);
  for (Index j = 0; j < table.cols(); ++j) table.col(j) *= std::sqrt(variance(points.col(j)));
  if (table.isZero(0)) return table;
  for (int round = 1; round <= most_rounds && even_out_samples(table, scores, quiet); ++round) {
    execution.report(static_cast<double>(round) / most_rounds);
  }
  return table;
}

}  // namespace holdfast
