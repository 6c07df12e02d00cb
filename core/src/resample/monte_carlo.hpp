#pragma once

#include "holdfast/types.hpp"

namespace holdfast {

/// How many null tables are as extreme as the observed one, when several statistics were looked at.
/// Row 0 is the observed table, each column is a statistic, and larger is more extreme. Columns are standardised over
/// all rows, which keeps the rows exchangeable, and each table is judged by its most extreme column.
[[nodiscard]] int count_as_extreme(const MatrixView& statistics);

/// Counts the observed table among the nulls, so that the test is exact and p is never zero.
[[nodiscard]] inline double monte_carlo_p(Index as_extreme, Index nulls) {
  return static_cast<double>(1 + as_extreme) / static_cast<double>(1 + nulls);
}

}  // namespace holdfast
