#pragma once

#include "holdfast/types.hpp"

namespace holdfast {

/// A table as it was read, before any transform or filter.
struct Inspection {
  std::vector<Maybe> feature_means;  ///< Over the values that are present.
  int missing;                       ///< Cells that are empty or not finite.
  Maybe minimum;
  Maybe maximum;
};

[[nodiscard]] Inspection inspect(const Matrix& table);

}  // namespace holdfast
