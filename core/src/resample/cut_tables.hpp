#pragma once

#include "resample/null_tables.hpp"

namespace holdfast {

/// Whether most features take only two values.
[[nodiscard]] bool is_mostly_binary(const Matrix& table);

/// Null tables for binary features, as principal scores. Cutting correlated features in two pushes one population
/// towards corners, which pass for groups unless the null tables are cut too.
/// The table must be centred.
[[nodiscard]] NullTables cut_tables(const Matrix& table);

}  // namespace holdfast
