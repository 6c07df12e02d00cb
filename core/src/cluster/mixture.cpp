// A Gaussian mixture with diagonal covariances, fitted by EM (Dempster, Laird and Rubin 1977) from a k-means start.

#include <cmath>
#include <limits>
#include <numbers>

#include "cluster/kmeans.hpp"
#include "cluster/method.hpp"
#include "support/exponential.hpp"
#include "support/panels.hpp"

namespace holdfast {
namespace {

using Slice = Panels<double>::Slice;

constexpr auto square_times = [](const Slice& values, double weight) -> Slice { return values.square() * weight; };

/// Of positive values. Multiplying first leaves few logarithms to take.
double sum_of_logs(const Eigen::Ref<const Eigen::ArrayXd>& values) {
  constexpr Index run = 16;
  double sum = 0;
  for (Index first = 0; first < values.size(); first += run) {
    const auto part = values.segment(first, std::min(run, values.size() - first));
    const double product = part.prod();
    // A product that has left this range may have lost digits on the way.
    sum += product > 1e-100 && product < 1e100 ? std::log(product) : part.log().sum();
  }
  return sum;
}

/// Turns log-densities into each sample's shares of the components, and returns the log-likelihood.
double normalise(Matrix& densities) {
  // Eigen vectorises none of this by rows.
  Eigen::ArrayXd largest = densities.col(0);
  for (const auto& component : densities.colwise()) largest = largest.max(component.array());
  Eigen::ArrayXd totals = Eigen::ArrayXd::Zero(densities.rows());
  for (auto component : densities.colwise()) {
    component = (component.array() - largest).max(-100);
    exponentiate(std::span(component.data(), component.size()));
    totals += component.array();
  }
  const double likelihood = largest.sum() + sum_of_logs(totals);
  totals = totals.inverse();
  for (auto component : densities.colwise()) component.array() *= totals;
  return likelihood;
}

/// Some features of the members. With diagonal covariances each is fitted by itself, so a block that fits the cache
/// goes through both halves of a step before the next is read.
class FeatureBlock {
 public:
  /// `values` are centred.
  explicit FeatureBlock(const Matrix& values) : by_sample_(values), by_feature_(values.transpose()) {
    const Vector variances = values.cwiseAbs2().colwise().mean();
    // A feature that is constant among the members then counts the same in every component.
    floor_ = (variances.array() > 0).select(1e-6 * variances, 1);
  }

  /// Fits the components to the memberships, and adds each sample's log-density under each.
  void add_log_densities(const Panels<double>& shares, const Vector& sizes, Matrix& densities) const {
    const auto count = static_cast<double>(by_sample_.rows());
    const Index features = floor_.size();
    Matrix sums = inner_products(by_feature_, shares);
    Matrix squares = inner_products(by_feature_, shares, square_times);
    const auto first = [&](Index c) { return sums.col(c).array(); };
    const auto second = [&](Index c) { return squares.col(c).array(); };
    // The sums become means and sums of squares about them.
    Eigen::ArrayXd pooled = Eigen::ArrayXd::Zero(features);
    for (Index c = 0; c < sizes.size(); ++c) {
      first(c) *= 1 / sizes[c];
      pooled += second(c) = (second(c) - sizes[c] * first(c).square()).max(0);
    }
    // One imagined sample with the pooled variance keeps a small component from collapsing onto its members.
    pooled = pooled / count + floor_.array();
    // And then the weights of each value and its square in the log-density.
    for (Index c = 0; c < sizes.size(); ++c) {
      const Eigen::ArrayXd precisions = (sizes[c] + 1) / (second(c) + pooled);
      densities.col(c).array() += 0.5 * (sum_of_logs(precisions) - (first(c).square() * precisions).sum() -
                                         static_cast<double>(features) * std::log(2 * std::numbers::pi));
      first(c) *= precisions;
      second(c) = -0.5 * precisions;
    }
    densities += inner_products(by_sample_, Panels<double>(sums.transpose()));
    densities += inner_products(by_sample_, Panels<double>(squares.transpose()), square_times);
  }

 private:
  Panels<double> by_sample_;
  Panels<double> by_feature_;
  Vector floor_;
};

class Mixture {
 public:
  Mixture(const Matrix& points, Members members) : count_(std::ssize(members)) {
    const Index width = std::max<Index>((32 << 10) / count_ / 4 * 4, 64);
    for (Index first = 0; first < points.cols(); first += width) {
      Matrix values = points(members, Eigen::seqN(first, std::min(width, points.cols() - first)));
      for (auto feature : values.colwise()) feature.array() -= feature.mean();
      blocks_.emplace_back(values);
    }
  }

  [[nodiscard]] Clustering fit(const Labels& start, int k) const {
    constexpr int most_steps = 200;
    constexpr double tolerance_per_sample = 1e-5;
    Matrix memberships = Matrix::Zero(count_, k);
    for (Index i = 0; i < count_; ++i) memberships(i, start[i]) = 1;
    Clustering result{start, std::numeric_limits<double>::infinity(), false};
    for (int step = 0; step < most_steps && !result.converged; ++step) {
      Matrix updated = log_densities(memberships);
      const double objective = -normalise(updated);
      const double gain = std::abs(result.objective - objective) / static_cast<double>(count_);
      result.converged = gain < tolerance_per_sample || (updated - memberships).isZero(1e-9);
      memberships.swap(updated);
      result.objective = objective;
    }
    for (Index i = 0; i < count_; ++i) memberships.row(i).maxCoeff(&result.labels[i]);
    return result;
  }

 private:
  /// Fits the components to the memberships, and gives each sample's weighted log-density under each.
  [[nodiscard]] Matrix log_densities(const Matrix& memberships) const {
    const Vector sizes = memberships.colwise().sum();
    const Panels<double> shares(memberships.transpose());
    Matrix densities(count_, sizes.size());
    for (Index c = 0; c < sizes.size(); ++c) densities.col(c).fill(std::log(sizes[c] / static_cast<double>(count_)));
    for (const FeatureBlock& block : blocks_) block.add_log_densities(shares, sizes, densities);
    return densities;
  }

  Index count_;
  std::vector<FeatureBlock> blocks_;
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
    const Mixture mixture(space.points, members);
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
          .bytes_a_value = 24,
          .starts_at_random = true,
          .needs_features = true};
}

}  // namespace holdfast
