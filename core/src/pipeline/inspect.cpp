#include "holdfast/inspect.hpp"

#include <algorithm>
#include <limits>

#include "support/statistics.hpp"

namespace holdfast {

Inspection inspect(const Matrix& table) {
  Inspection result{};
  double lowest = std::numeric_limits<double>::infinity();
  double highest = -lowest;
  for (const auto& feature : table.colwise()) {
    double sum = 0;
    int present = 0;
    for (const double value : feature) {
      if (!std::isfinite(value)) continue;
      sum += value;
      ++present;
      lowest = std::min(lowest, value);
      highest = std::max(highest, value);
    }
    result.feature_means.push_back(if_finite(sum / present));
    result.missing += static_cast<int>(table.rows()) - present;
  }
  result.minimum = if_finite(lowest);
  result.maximum = if_finite(highest);
  return result;
}

}  // namespace holdfast
