#pragma once

#include "holdfast/markers.hpp"

namespace holdfast {

/// The one population that tables are drawn from. Count splitting always gets independent counts.
enum class CalibrationNull {
  correlated,   ///< Gaussian, with the table's means and covariance.
  independent,  ///< Gaussian, with its means and variances.
};

struct CalibrateOptions {
  MarkersOptions markers = {};  ///< Its `method` is ignored.
  std::vector<MarkerMethod> methods = {MarkerMethod::gated};
  CalibrationNull null = CalibrationNull::correlated;
  int simulations = 200;
};

/// A share, with its 95% interval.
struct ErrorRate {
  double rate;
  double low;
  double high;
};

/// A point of a QQ plot, as -log10 p.
struct QqPoint {
  double expected;
  double observed;
};

/// A comparison for which a method makes no test counts as p = 1.
struct Calibration {
  ErrorRate rejection;      ///< Of comparisons with p at most the level.
  ErrorRate any_discovery;  ///< Of tables with any q at most the level.
  double mean_discoveries;
  double tested_share;  ///< Of comparisons that got a p-value.
  std::vector<QqPoint> qq;
};

struct CalibrateResult {
  Preparation preparation;
  Calibration naive;                 ///< Ordinary tests between the clusters of the same tables.
  std::vector<Calibration> methods;  ///< In the order of the options.
};

/// Runs the pipeline and the marker tests on tables that resemble this one but hold no groups.
[[nodiscard]] CalibrateResult calibrate(Matrix table, const CalibrateOptions& options, const Execution& execution);

}  // namespace holdfast
