#include "inference/markers/counts.hpp"

#include <algorithm>
#include <boost/random/binomial_distribution.hpp>
#include <boost/random/gamma_distribution.hpp>
#include <boost/random/poisson_distribution.hpp>
#include <cmath>

#include "support/linalg.hpp"
#include "support/parallel.hpp"

namespace holdfast::marker {
namespace {

constexpr double largest_count = 2e9;

double draw_gamma(double shape, Random& random) {
  return boost::random::gamma_distribution<double>(shape)(random.engine());
}

/// The chance that each unit of one count is kept.
double draw_share(double dispersion, double fraction, Random& random) {
  if (dispersion == 0) return fraction;
  const double kept = draw_gamma(fraction / dispersion, random);
  const double total = kept + draw_gamma((1 - fraction) / dispersion, random);
  if (total > 0) return kept / total;
  // Both underflow at a huge dispersion, where the whole count goes to one side.
  return random.uniform() < fraction ? 1 : 0;
}

}  // namespace

bool holds_counts(const Matrix& table) {
  return (table.array() >= 0 && table.array() <= largest_count && table.array() == table.array().floor()).all();
}

Transform count_transform(const Matrix& counts, const PipelineOptions& pipeline) {
  // The total of a few features is no measure of depth.
  return pipeline.transform.value_or(counts.cols() >= fewest_wide_features ? Transform::log_counts : Transform::none);
}

CountFit fit_counts(const Matrix& counts, Transform transform) {
  CountFit fit{Vector::Ones(counts.rows()), counts.colwise().mean(), Vector::Zero(counts.cols())};
  if (transform == Transform::log_counts) fit.depths = row_sums(counts) / std::max(fit.means.sum(), 1e-300);
  const auto size = static_cast<double>(counts.rows());
  for (Index j = 0; j < counts.cols(); ++j) {
    const Vector expected = fit.depths * fit.means[j];
    const double excess = (counts.col(j) - expected).squaredNorm() * size / (size - 1) - expected.sum();
    if (excess > 0) fit.dispersions[j] = excess / expected.squaredNorm();
  }
  return fit;
}

Matrix draw_counts(const CountFit& fit, Random& random) {
  Matrix counts = fit.depths * fit.means.transpose();
  for (Index j = 0; j < counts.cols(); ++j) {
    const double dispersion = fit.dispersions[j];
    for (double& count : counts.col(j)) {
      const double mean = dispersion > 0 ? count * dispersion * draw_gamma(1 / dispersion, random) : count;
      using Poisson = boost::random::poisson_distribution<int, double>;
      count = mean > 0 ? Poisson(std::min(mean, largest_count / 2))(random.engine()) : 0;
    }
  }
  return counts;
}

Matrix thin_counts(const Matrix& counts, const Vector& dispersions, double fraction, std::uint64_t seed,
                   const Execution& execution) {
  Matrix kept = counts;
  for_each_index(static_cast<int>(counts.cols()), execution, [&](int j) {
    Random random(seed, "thinning", j);
    for (double& count : kept.col(j)) {
      if (count == 0) continue;
      const double share = draw_share(dispersions[j], fraction, random);
      count = boost::random::binomial_distribution<int, double>(static_cast<int>(count), share)(random.engine());
    }
  });
  return kept;
}

}  // namespace holdfast::marker
