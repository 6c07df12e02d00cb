#pragma once

#include "holdfast/types.hpp"

namespace holdfast {

/// How the noise is estimated, always from all samples: residuals within clusters would understate it.
enum class NoiseEstimate {
  covariance,        ///< The sample covariance of the features.
  spherical,         ///< One variance for every feature, and no correlation (Gao, Bien and Witten 2024).
  spherical_median,  ///< The same, from the median squared deviation (Chen and Witten 2023).
};

/// The noise of one sample, in the units of the transformed table. What is not given is estimated.
struct NoiseOptions {
  Maybe sigma = std::nullopt;
  Matrix covariance = {};  ///< Of all the table's features, or empty.
  NoiseEstimate estimate = NoiseEstimate::covariance;
};

/// An end without a value is unbounded.
struct OpenRange {
  Maybe low;
  Maybe high;
};

/// What a selective test conditioned on.
struct Conditioning {
  double statistic;
  double scale;  ///< Under the null, statistic / scale is standard normal for a feature, and chi for a pair.
  std::vector<OpenRange> truncation;  ///< The values of the statistic that would have given the same clusters.
  std::optional<OpenRange> interval;  ///< For a feature: an equal-tailed interval for the true difference.
};

}  // namespace holdfast
