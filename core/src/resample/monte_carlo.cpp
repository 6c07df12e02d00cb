#include "resample/monte_carlo.hpp"

#include <cmath>
#include <limits>

#include "support/statistics.hpp"

namespace holdfast {

int count_as_extreme(const MatrixView& statistics) {
  Eigen::ArrayXd extremes = Eigen::ArrayXd::Constant(statistics.rows(), -std::numeric_limits<double>::infinity());
  for (const auto& column : statistics.colwise()) {
    // Differences this small are rounding, as when every table scores the same.
    const double spread = std::sqrt(variance(column));
    if (spread > 1e-6 * std::abs(column.mean())) extremes = extremes.max((column.array() - column.mean()) / spread);
  }
  // And so are these, between tables that tie.
  return static_cast<int>((extremes >= extremes[0] - 1e-9).count()) - 1;
}

}  // namespace holdfast
