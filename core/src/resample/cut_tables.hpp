#pragma once

#include "resample/null_tables.hpp"

namespace holdfast {

/// Whether most features take only two values.
[[nodiscard]] bool is_mostly_binary(const Matrix& table);

/// Null tables for binary features, as principal scores. Cutting correlated features in two pushes one population
/// towards corners, which pass for groups unless the null tables are cut too.
class CutTables {
 public:
  /// The table must be centred.
  explicit CutTables(const Matrix& table);

  [[nodiscard]] Matrix draw(Random& random) const;

 private:
  NullTables uncut_;
  Matrix sorted_;
  Vector singular_values_;
};

}  // namespace holdfast
