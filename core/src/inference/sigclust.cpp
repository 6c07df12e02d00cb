#include "inference/sigclust.hpp"

#include <algorithm>
#include <array>
#include <boost/random/chi_squared_distribution.hpp>
#include <cmath>
#include <string>

#include "cluster/kmeans.hpp"
#include "resample/monte_carlo.hpp"
#include "support/linalg.hpp"
#include "support/parallel.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

constexpr std::array estimates{CovarianceEstimate::soft, CovarianceEstimate::sample, CovarianceEstimate::hard};

/// The shift is searched between none and the one that keeps the total variance, for the value that gives the first
/// eigenvalue its largest share: the null that is hardest to reject.
Vector soft_threshold(const Vector& sample, double background) {
  const auto shifted = [&](double shift) { return (sample.array() - shift).max(background); };
  double low = 0;
  double high = std::max(sample[0] - background, 0.0);
  for (int step = 0; step < 60; ++step) {
    const double middle = (low + high) / 2;
    (shifted(middle).sum() > sample.sum() ? low : high) = middle;
  }
  constexpr int grid = 100;
  const auto first_share = [&](int step) { return shifted(high * step / grid)[0] / shifted(high * step / grid).sum(); };
  return shifted(high * std::ranges::max(all_indices(grid), {}, first_share) / grid);
}

/// Standard normal noise with the inner products of `features` columns. Past the number of samples, a triangular
/// factor of the Wishart matrix stands for them all (Bartlett 1933).
Matrix compact_noise(Index samples, Index features, Random& random) {
  if (features < samples) return random.normals(samples, features);
  Matrix factor = Matrix::Zero(samples, samples);
  for (Index j = 0; j < samples; ++j) {
    factor(j, j) =
        std::sqrt(boost::random::chi_squared_distribution<double>(static_cast<double>(features - j))(random.engine()));
    for (Index i = j + 1; i < samples; ++i) factor(i, j) = random.normal();
  }
  return factor;
}

/// The three estimates differ only in the leading eigenvalues, and in whether the rest are the background or zero.
/// So one draw of noise serves them all.
class NullIndices {
 public:
  NullIndices(Index samples, const Vector& sample, double background) : samples_(samples) {
    const Index leading = std::min(sample.size(), samples - 1);
    trailing_ = sample.size() - leading;
    for (std::size_t e = 0; e < estimates.size(); ++e) {
      const Vector variances = null_eigenvalues(sample, background, estimates[e]);
      leading_sds_[e] = variances.head(leading).cwiseSqrt();
      trailing_variances_[e] = trailing_ > 0 ? variances[leading] : 0;
    }
  }

  [[nodiscard]] Vector draw(Random& random) const {
    const Matrix noise = random.normals(samples_, leading_sds_[0].size());
    const Matrix background = trailing_ > 0 ? compact_noise(samples_, trailing_, random) : Matrix(samples_, 0);
    // One run of 2-means on many samples costs less than their inner products would.
    const bool on_coordinates = samples_ > 400 || (trailing_ == 0 && coordinates_are_cheaper(samples_, noise.cols()));
    return on_coordinates ? from_coordinates(noise, background, random) : from_products(noise, background, random);
  }

 private:
  [[nodiscard]] double least_squares(const Clusterer& kmeans, Random& random) const {
    return kmeans(all_indices(samples_), {2, 2}, random).front().objective;
  }

  [[nodiscard]] Vector from_coordinates(const Matrix& noise, const Matrix& background, Random& random) const {
    Vector indices(estimates.size());
    for (Index e = 0; e < indices.size(); ++e) {
      const Index trailing = trailing_variances_[e] > 0 ? background.cols() : 0;
      Matrix points(samples_, noise.cols() + trailing);
      points << noise * leading_sds_[e].asDiagonal(), std::sqrt(trailing_variances_[e]) * background.leftCols(trailing);
      const double total = points.squaredNorm() - points.colwise().sum().squaredNorm() / static_cast<double>(samples_);
      indices[e] = least_squares(make_kmeans(points, 1), random) / total;
    }
    return indices;
  }

  [[nodiscard]] Vector from_products(const Matrix& noise, const Matrix& background, Random& random) const {
    const Matrix background_gram = trailing_ > 0 ? row_gram(background) : Matrix();
    Vector indices(estimates.size());
    for (Index e = 0; e < indices.size(); ++e) {
      Matrix gram = row_gram(noise * leading_sds_[e].asDiagonal());
      if (trailing_variances_[e] > 0) gram += trailing_variances_[e] * background_gram;
      const double total = gram.trace() - gram.sum() / static_cast<double>(samples_);
      indices[e] = least_squares(make_kmeans(space_of_gram(std::move(gram)), 1), random) / total;
    }
    return indices;
  }

  Index samples_;
  Index trailing_;
  std::array<Vector, estimates.size()> leading_sds_;
  std::array<double, estimates.size()> trailing_variances_{};
};

}  // namespace

Vector null_eigenvalues(const Vector& sample, double background, CovarianceEstimate estimate) {
  if (estimate == CovarianceEstimate::soft) return soft_threshold(sample, background);
  return sample.cwiseMax(estimate == CovarianceEstimate::hard ? background : 0);
}

SigClustPair sigclust(const Matrix& points, const Indices& a, const Indices& b, int simulations, std::uint64_t seed,
                      const Execution& execution) {
  using Eigen::placeholders::all;
  const auto count = static_cast<Index>(a.size() + b.size());
  Matrix pair(count, points.cols());
  pair << points(a, all), points(b, all);
  const Matrix deviations = centred(pair);
  const double within = centred(points(a, all)).squaredNorm() + centred(points(b, all)).squaredNorm();
  SigClustPair result{};
  result.samples = static_cast<int>(count);
  result.cluster_index = if_finite(within / deviations.squaredNorm());
  result.background_variance = std::pow(mad(Eigen::Map<const Vector>(pair.data(), pair.size())), 2);
  if (count < 4 || !result.cluster_index) return result;

  Vector sample = Vector::Zero(points.cols());
  const Index rank = std::min(count - 1, points.cols());
  sample.head(rank) = eigenvalues(smaller_gram(deviations)).head(rank) / static_cast<double>(count - 1);
  const NullIndices nulls(count, sample, result.background_variance);
  Matrix indices(simulations, estimates.size());
  const std::string series = "sigclust " + std::to_string(seed);
  for_each_index(simulations, execution.each_taking(40 * static_cast<double>(count * count)), [&](int index) {
    Random random(seed, "sigclust", index);
    indices.row(index) = execution.replicate(series, index, [&] { return nulls.draw(random); });
  });
  for (Index e = 0; const CovarianceEstimate estimate : estimates) {
    const auto simulated = indices.col(e++);
    const double sd = simulations > 1 ? std::sqrt(variance(simulated)) : 0;
    result.tests.push_back({estimate, monte_carlo_p((simulated.array() <= *result.cluster_index).count(), simulations),
                            if_finite(normal_cdf((*result.cluster_index - simulated.mean()) / sd)), simulated.mean(),
                            sd});
  }
  return result;
}

}  // namespace holdfast
