#include "inference/selective/noise.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "support/linalg.hpp"
#include "support/statistics.hpp"

namespace holdfast::selective {
namespace {

double estimate_sigma(Matrix table, NoiseEstimate estimate) {
  if (estimate == NoiseEstimate::spherical) {
    return std::sqrt(centred(table).squaredNorm() / static_cast<double>(table.size() - table.cols()));
  }
  for (auto feature : table.colwise()) feature = (feature.array() - median(feature)).square();
  const double sigma = std::sqrt(median(table.reshaped())) / normal_quantile(0.75);
  if (sigma > 0) return sigma;
  throw InputError("Most values equal their feature's median, so medians show no noise. Use another noise estimate.");
}

/// Empty unless the matrix is clearly positive definite.
Matrix cholesky_factor(const Matrix& covariance) {
  const Eigen::LLT<Matrix> decomposition(covariance);
  Matrix root = decomposition.matrixL();
  const bool full_rank = (root.diagonal().array().square() > 1e-10 * covariance.diagonal().array()).all();
  return decomposition.info() == Eigen::Success && full_rank ? root : Matrix();
}

}  // namespace

Noise::Noise(const Prepared& prepared, const NoiseOptions& options, const Execution& execution)
    : prepared_(&prepared), points_(centred(prepared.space.points)), sigma_(options.sigma) {
  if (sigma_) return;
  const auto clustered = [&] { return Matrix(prepared.table(Eigen::placeholders::all, prepared.map.columns)); };
  if (options.covariance.size() > 0) {
    adopt(options.covariance(prepared.table_features, prepared.table_features));
  } else if (options.estimate != NoiseEstimate::covariance) {
    sigma_ = estimate_sigma(clustered(), options.estimate);
  } else if (2 * points_.cols() > points_.rows()) {
    gram_ = row_gram(points_, execution);
  } else {
    root_ = cholesky_factor(smaller_gram(centred(clustered()), execution) / static_cast<double>(points_.rows() - 1));
  }
}

void Noise::adopt(const Matrix& covariance) {
  variances_ = covariance.diagonal();
  const Vector units = variances_.cwiseSqrt().cwiseInverse();
  const bool symmetric =
      ((units.asDiagonal() * (covariance - covariance.transpose()) * units.asDiagonal()).array().abs() <= 1e-4).all();
  cross_ = covariance(prepared_->map.columns, Eigen::placeholders::all);
  if (symmetric) root_ = cholesky_factor(cross_(Eigen::placeholders::all, prepared_->map.columns));
  if (root_.size() == 0) {
    throw InputError(
        "The covariance must be complete, symmetric and positive definite. Correct it, or leave it out to have it "
        "estimated from the table.");
  }
}

double Noise::sd(int feature) const {
  if (sigma_) return *sigma_;
  return std::sqrt(variances_.size() > 0 ? variances_[feature] : variance(prepared_->table.col(feature)));
}

Direction Noise::moving(const Vector& step) const {
  const Vector scaled = step.cwiseQuotient(prepared_->map.scales);
  return {points_ * scaled, scaled.squaredNorm()};
}

Direction Noise::following(int feature) const {
  const FeatureMap& map = prepared_->map;
  if (sigma_) {
    const auto at = std::ranges::lower_bound(map.columns, feature);
    if (at == map.columns.end() || *at != feature) return {};
    const Index column = at - map.columns.begin();
    return {points_.col(column) / map.scales[column], 1 / (map.scales[column] * map.scales[column])};
  }
  if (cross_.size() > 0) return moving(cross_.col(feature) / variances_[feature]);
  Vector weights = centred(prepared_->table.col(feature));
  weights /= weights.squaredNorm();
  if (gram_.size() == 0) return moving((points_.transpose() * weights).cwiseProduct(map.scales));
  const Vector along = gram_ * weights;
  return {along, std::max(along.dot(weights), 0.0)};
}

Maybe Noise::length(const Vector& difference) const {
  if (sigma_) return difference.norm();
  if (root_.size() == 0) return std::nullopt;
  return root_.triangularView<Eigen::Lower>().solve(difference).norm();
}

}  // namespace holdfast::selective
