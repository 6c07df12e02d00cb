#pragma once

#include "support/statistics.hpp"

namespace holdfast {

/// The q-values of Benjamini and Hochberg (1995), in the order of `p`.
[[nodiscard]] inline Vector benjamini_hochberg(const VectorView& p) {
  const Indices order = ascending_order(p);
  Vector q(p.size());
  double least = 1;
  for (Index rank = p.size(); rank > 0; --rank) {
    const int at = order[rank - 1];
    q[at] = least = std::min(least, p[at] * static_cast<double>(p.size()) / static_cast<double>(rank));
  }
  return q;
}

}  // namespace holdfast
