#pragma once

#include "holdfast/selective.hpp"
#include "inference/selective/event.hpp"
#include "pipeline/prepare.hpp"

namespace holdfast::selective {

/// The covariance of a sample's features, as far as the tests need it. The prepared table must outlive it.
class Noise {
 public:
  /// @throws InputError if a given covariance is not one.
  Noise(const Prepared& prepared, const NoiseOptions& options, const Execution& execution = {});

  /// Only for spherical noise.
  [[nodiscard]] Maybe sigma() const { return sigma_; }

  [[nodiscard]] double sd(int feature) const;

  /// How the points move when a feature rises by one, and the others follow by their regression on it.
  [[nodiscard]] Direction following(int feature) const;

  /// How the points move when the clustered features change by `step`.
  [[nodiscard]] Direction moving(const Vector& step) const;

  /// The length of a difference in the clustered features: Euclidean for spherical noise, and otherwise Mahalanobis.
  /// Nothing if the samples are too few to estimate the covariance's inverse.
  [[nodiscard]] Maybe length(const Vector& difference) const;

 private:
  void adopt(const Matrix& covariance);

  const Prepared* prepared_;
  Matrix points_;  ///< Centred.
  Maybe sigma_;
  Vector variances_;  ///< If given, of every feature.
  Matrix cross_;      ///< If given, the covariances of the clustered features, with a column for every feature.
  Matrix gram_;       ///< Of the points, where they have more features than samples.
  Matrix root_;       ///< The Cholesky factor of the clustered features' covariance, if that has an inverse.
};

}  // namespace holdfast::selective
