// A Gaussian mixture with diagonal covariances, fitted by EM (Dempster, Laird and Rubin 1977) from a k-means start.

#include <cmath>
#include <limits>
#include <numbers>

#include "cluster/kmeans.hpp"
#include "cluster/method.hpp"
#include "support/linalg.hpp"
#include "support/panels.hpp"

namespace holdfast {
namespace {

Matrix with_squares(const Matrix& values) {
  Matrix moments(values.rows(), 2 * values.cols());
  moments << values, values.cwiseAbs2();
  return moments;
}

class Mixture {
 public:
  /// `values` are the members' centred features.
  explicit Mixture(const Matrix& values) : Mixture(values.cols(), with_squares(values)) {}

  Clustering fit(const Labels& start, int k) {
    constexpr int most_steps = 200;
    constexpr double tolerance_per_sample = 1e-5;
    Matrix memberships = Matrix::Zero(by_sample_.rows(), k);
    for (Index i = 0; i < by_sample_.rows(); ++i) memberships(i, start[i]) = 1;
    Clustering result{start, std::numeric_limits<double>::infinity(), false};
    for (int step = 0; step < most_steps && !result.converged; ++step) {
      const Matrix densities = log_densities(memberships);
      const Vector largest = densities.rowwise().maxCoeff();
      Matrix updated = (densities.colwise() - largest).array().max(-100).exp();
      const Vector totals = updated.rowwise().sum();
      updated.array().colwise() /= totals.array();
      const double objective = -(largest.array() + totals.array().log()).sum();
      const double gain = std::abs(result.objective - objective) / static_cast<double>(by_sample_.rows());
      result.converged = gain < tolerance_per_sample || (updated - memberships).isZero(1e-9);
      memberships.swap(updated);
      result.objective = objective;
    }
    for (Index i = 0; i < by_sample_.rows(); ++i) memberships.row(i).maxCoeff(&result.labels[i]);
    return result;
  }

 private:
  Mixture(Index features, const Matrix& moments)
      : features_(features), by_sample_(moments), by_feature_(moments.transpose()) {
    const Vector variances = moments.rightCols(features).colwise().mean();
    // A feature that is constant among the members then counts the same in every component.
    floor_ = (variances.array() > 0).select(1e-6 * variances, 1);
  }

  /// Fits the components to the memberships, and gives each sample's weighted log-density under each.
  [[nodiscard]] Matrix log_densities(const Matrix& memberships) const {
    const auto count = static_cast<double>(by_sample_.rows());
    const Eigen::Array<double, 1, Eigen::Dynamic> sizes = memberships.colwise().sum().array();
    const Matrix sums = inner_products(by_feature_, Panels<double>(memberships.transpose()));
    const Eigen::ArrayXXd means = sums.topRows(features_).array().rowwise() / sizes;
    const Eigen::ArrayXXd squares =
        (sums.bottomRows(features_).array() - means * sums.topRows(features_).array()).max(0);
    // One imagined sample with the pooled variance keeps a small component from collapsing onto its members.
    const Eigen::ArrayXd pooled = squares.rowwise().sum() / count + floor_.array();
    const Eigen::ArrayXXd variances = (squares.colwise() + pooled).rowwise() / (sizes + 1);

    Matrix weights(2 * features_, memberships.cols());
    weights << (means / variances).matrix(), (-0.5 / variances).matrix();
    const Eigen::RowVectorXd constants =
        (sizes / count).log() -
        0.5 * (means.square() / variances + (2 * std::numbers::pi * variances).log()).colwise().sum();
    Matrix densities = inner_products(by_sample_, Panels<double>(weights.transpose()));
    densities.rowwise() += constants;
    return densities;
  }

  Index features_;
  Panels<double> by_sample_;  ///< The values, then their squares.
  Panels<double> by_feature_;
  Vector floor_;
};

/// Minus twice the log-density of the `rest` under a diagonal Gaussian for each cluster. As in the fit, every
/// cluster borrows one sample's worth of the pooled variance.
Matrix gaussian_costs(const Space& space, const std::vector<Indices>& clusters, const Indices& rest) {
  const Matrix& points = space.points;
  const auto k = static_cast<Index>(clusters.size());
  Eigen::ArrayXd sizes(k);
  for (Index c = 0; c < k; ++c) sizes[c] = static_cast<double>(clusters[c].size());
  const double count = sizes.sum();
  Eigen::ArrayXXd costs = (-2 * sizes.log()).transpose().replicate(static_cast<Index>(rest.size()), 1);
  Eigen::ArrayXd means(k);
  Eigen::ArrayXd squares(k);
  Eigen::ArrayXd values;
  for (Index j = 0; j < points.cols(); ++j) {
    const double* feature = points.col(j).data();
    for (Index c = 0; c < k; ++c) {
      double sum = 0;
      for (const int sample : clusters[c]) sum += feature[sample];
      const double mean = means[c] = sum / std::max(sizes[c], 1.0);
      sum = 0;
      for (const int sample : clusters[c]) sum += (feature[sample] - mean) * (feature[sample] - mean);
      squares[c] = sum;
    }
    const double between = (sizes * (means - (sizes * means).sum() / count).square()).sum();
    const double pooled = (squares.sum() + 1e-6 * between) / count;
    if (pooled == 0) continue;
    values = points.col(j)(Members(rest));
    for (Index c = 0; c < k; ++c) {
      const double variance = (squares[c] + pooled) / (sizes[c] + 1);
      costs.col(c) += (values - means[c]).square() * (1 / variance) + std::log(variance);
    }
  }
  return costs;
}

Clusterer make_mixture(const Space& space, int starts) {
  return [&space, kmeans = make_kmeans(space, starts), results = std::vector<Clustering>()](
             Members members, KRange range, Random& random) mutable -> std::span<const Clustering> {
    Mixture mixture(centred(space.points(members, Eigen::placeholders::all)));
    results.clear();
    for (int k = range.least; const Clustering& start : kmeans(members, range, random))
      results.push_back(mixture.fit(start.labels, k++));
    return results;
  };
}

}  // namespace

template <>
Method describe<Algorithm::mixture>() {
  return {.title = "Gaussian mixture",
          .make = make_mixture,
          .joining_costs = gaussian_costs,
          .bytes_a_pair = 4,
          .bytes_a_value = 40,
          .starts_at_random = true,
          .needs_features = true};
}

}  // namespace holdfast
