#include "inference/outliers.hpp"

#include <algorithm>

#include "support/statistics.hpp"

namespace holdfast {

Indices find_outliers(const Matrix& distances) {
  const Index count = distances.rows();
  // In a small table, three samples are a group.
  const int neighbour = std::clamp(static_cast<int>(count) / 10, 1, 3);
  Vector isolation(count);
  for (Index i = 0; i < count; ++i) {
    isolation[i] = kth_smallest(std::span<const double>(distances.col(i).data(), count), neighbour);
  }
  const double unusual = median(isolation) + 6 * mad(isolation);
  if (isolation.maxCoeff() <= unusual) return {};
  Vector typical(count);
  for (Index i = 0; i < count; ++i) {
    Vector sorted = distances.col(i);
    std::nth_element(sorted.data(), sorted.data() + count / 2, sorted.data() + count);
    typical[i] = sorted[count / 2];
  }
  const double limit = std::max(unusual, 1.18 * median(typical));
  Indices outliers;
  for (int i = 0; i < count && limit > 0; ++i) {
    if (isolation[i] > limit) outliers.push_back(i);
  }
  return outliers;
}

}  // namespace holdfast
