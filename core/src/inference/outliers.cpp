#include "inference/outliers.hpp"

#include <algorithm>

#include "support/statistics.hpp"

namespace holdfast {

Indices find_outliers(const Matrix& distances) {
  const Index count = distances.rows();
  // In a small table, three samples are a group.
  const Index neighbour = std::clamp<Index>(count / 10, 1, 3);
  Vector isolation(count);
  Vector typical(count);
  for (Index i = 0; i < count; ++i) {
    Vector sorted = distances.col(i);
    double* first = sorted.data();
    std::nth_element(first, first + count / 2, first + count);
    typical[i] = sorted[count / 2];
    std::nth_element(first, first + neighbour, first + count / 2 + 1);
    isolation[i] = sorted[neighbour];
  }
  const double limit = std::max(median(isolation) + 6 * mad(isolation), 1.18 * median(typical));
  Indices outliers;
  for (int i = 0; i < count && limit > 0; ++i) {
    if (isolation[i] > limit) outliers.push_back(i);
  }
  return outliers;
}

}  // namespace holdfast
