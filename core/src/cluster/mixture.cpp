// A Gaussian mixture with diagonal covariances, fitted by EM (Dempster, Laird and Rubin 1977) from a k-means start.

#include <cmath>
#include <limits>
#include <numbers>

#include "cluster/clusterer.hpp"
#include "support/linalg.hpp"

namespace holdfast {
namespace {

class Mixture {
 public:
  /// `values` are the members' centred features.
  explicit Mixture(const Matrix& values) : features_(values.cols()), moments_(values.rows(), 2 * values.cols()) {
    moments_ << values, values.cwiseAbs2();
    const Vector variances = moments_.rightCols(features_).colwise().mean();
    // A feature that is constant among the members then counts the same in every component.
    floor_ = (variances.array() > 0).select(1e-6 * variances, 1);
  }

  Clustering fit(const Labels& start, int k) {
    constexpr int most_steps = 200;
    constexpr double tolerance_per_sample = 1e-5;
    Matrix memberships = Matrix::Zero(moments_.rows(), k);
    for (Index i = 0; i < moments_.rows(); ++i) memberships(i, start[i]) = 1;
    Clustering result{start, std::numeric_limits<double>::infinity(), false};
    for (int step = 0; step < most_steps && !result.converged; ++step) {
      const Matrix densities = log_densities(memberships);
      const Vector largest = densities.rowwise().maxCoeff();
      Matrix updated = (densities.colwise() - largest).array().max(-100).exp();
      const Vector totals = updated.rowwise().sum();
      updated.array().colwise() /= totals.array();
      const double objective = -(largest.array() + totals.array().log()).sum();
      const double gain = std::abs(result.objective - objective) / static_cast<double>(moments_.rows());
      result.converged = gain < tolerance_per_sample || (updated - memberships).isZero(1e-9);
      memberships.swap(updated);
      result.objective = objective;
    }
    for (Index i = 0; i < moments_.rows(); ++i) memberships.row(i).maxCoeff(&result.labels[i]);
    return result;
  }

 private:
  /// Fits the components to the memberships, and gives each sample's weighted log-density under each.
  [[nodiscard]] Matrix log_densities(const Matrix& memberships) const {
    const auto count = static_cast<double>(moments_.rows());
    const Eigen::Array<double, 1, Eigen::Dynamic> sizes = memberships.colwise().sum().array();
    const Matrix sums = moments_.transpose() * memberships;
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
    Matrix densities = moments_ * weights;
    densities.rowwise() += constants;
    return densities;
  }

  Index features_;
  Matrix moments_;  ///< The values, then their squares.
  Vector floor_;
};

}  // namespace

Clusterer make_mixture(const Space& space, int starts) {
  if (space.points.cols() == 0) {
    throw InputError("A mixture needs features, and this is a distance matrix. Choose another algorithm, such as pam.");
  }
  return [&space, kmeans = make_kmeans(space, starts), results = std::vector<Clustering>()](
             Members members, KRange range, Random& random) mutable -> std::span<const Clustering> {
    Mixture mixture(centred(space.points(members, Eigen::placeholders::all)));
    results.clear();
    for (int k = range.least; const Clustering& start : kmeans(members, range, random))
      results.push_back(mixture.fit(start.labels, k++));
    return results;
  };
}

}  // namespace holdfast
