#pragma once

#include "cluster/clusterer.hpp"

namespace holdfast {

/// Two clusters, each named by its lowest sample, become one under the lower name.
struct Merge {
  int kept;
  int absorbed;
  double height;
};

/// Merges in the order in which they were made. Centroid and median linkage can give a lower merge after a higher one.
using Tree = std::vector<Merge>;

/// The k clusters that are left before the last k - 1 merges, numbered by first appearance.
void cut_tree(const Tree& tree, int k, Labels& labels);

/// The samples in an order in which every cluster of the tree is contiguous.
[[nodiscard]] Indices leaf_order(const Tree& tree);

}  // namespace holdfast
