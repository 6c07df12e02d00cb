#pragma once

#include <span>

#include "holdfast/calibrate.hpp"

namespace holdfast::marker {

/// What one method's p-values were on one table without groups.
struct Tally {
  int comparisons = 0;
  int tested = 0;
  int rejections = 0;
  int discoveries = 0;
  std::vector<int> histogram = {};  ///< Of -log10 p, in bins that widen with it.
};

[[nodiscard]] Tally tally(const std::vector<MarkerTest>& tests, Maybe MarkerTest::* p, double level);

[[nodiscard]] Calibration summarise(std::span<const Tally> tables);

/// Clopper and Pearson's 95% interval.
[[nodiscard]] ErrorRate binomial_rate(double rate, double trials);

}  // namespace holdfast::marker
