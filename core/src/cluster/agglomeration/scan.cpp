#include "cluster/agglomeration/scan.hpp"

namespace holdfast {

Scan scan_of(double* distances, std::span<const int> names) {
  Scan scan = scan_of(distances, names, two_nevers);
  for (std::size_t at = 0; at < names.size(); at += 4) scan.least = lesser(scan.least, load_four(distances + at));
  return scan;
}

std::vector<double*> free_rows(Matrix& storage, Index length, Index count) {
  // Rows an odd number of cache lines apart do not evict each other.
  const Index stride = ((length + 7) / 8 | 1) * 8;
  if (storage.rows() < stride || storage.cols() < count) storage.resize(stride, count);
  std::vector<double*> rows(count);
  for (double*& row : rows) row = storage.col(--count).data();
  return rows;
}

}  // namespace holdfast
