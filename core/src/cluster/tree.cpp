#include "cluster/tree.hpp"

#include <utility>

#include "support/statistics.hpp"

namespace holdfast {

void cut_tree(const Tree& tree, int k, Labels& labels) {
  const int count = static_cast<int>(tree.size()) + 1;
  labels.assign(count, -1);
  for (int step = 0; step < count - k; ++step) labels[tree[step].absorbed] = tree[step].kept;
  // Each sample points to a lower one, which has its label by the time it is needed.
  for (int next = 0; int& label : labels) label = label < 0 ? next++ : labels[label];
}

Indices leaf_order(const Tree& tree) {
  const auto count = static_cast<Index>(tree.size()) + 1;
  Indices next(count, -1);
  Indices last = all_indices(count);
  for (const Merge& merge : tree) next[std::exchange(last[merge.kept], last[merge.absorbed])] = merge.absorbed;
  Indices order;
  for (int sample = 0; sample >= 0; sample = next[sample]) order.push_back(sample);
  return order;
}

}  // namespace holdfast
