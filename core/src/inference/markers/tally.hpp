#pragma once

#include "holdfast/calibrate.hpp"

namespace holdfast::marker {

/// What one method's p-values were on one table without groups: a few counts, and then a histogram.
using Tally = Eigen::Vector<double, 352>;

[[nodiscard]] Tally tally(const std::vector<MarkerTest>& tests, Maybe MarkerTest::* p, double level);

/// Each column is one table's tally.
[[nodiscard]] Calibration summarise(const MatrixView& tables);

/// Clopper and Pearson's 95% interval.
[[nodiscard]] ErrorRate binomial_rate(double rate, double trials);

}  // namespace holdfast::marker
