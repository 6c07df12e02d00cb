#pragma once

#include "holdfast/execution.hpp"
#include "holdfast/variance_design.hpp"

namespace holdfast {

struct AssociationOptions {
  int permutations = 9999;
  std::uint32_t seed = 1;
};

enum class AssociationMeasure { cramers_v, eta_squared };

/// Strength, chance and p are absent if the labels or the column take one value, or every sample has its own level.
struct Association {
  AssociationMeasure measure;
  int n;           ///< Samples that have both a label and a value.
  Maybe strength;  ///< From 0 to 1.
  Maybe chance;    ///< The mean strength of shuffled labels. It is well above 0 when levels are many and samples few.
  Maybe p;
};

/// How closely clusters follow one metadata column. Labels may start at 0 or 1; a negative one is missing.
[[nodiscard]] Association association(const Labels& labels, const DesignColumn& column,
                                      const AssociationOptions& options, const Execution& execution);

}  // namespace holdfast
