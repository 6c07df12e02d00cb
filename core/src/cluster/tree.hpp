#pragma once

#include "holdfast/pipeline.hpp"

namespace holdfast {

/// Two clusters, each named by its lowest sample, become one under the lower name.
struct Merge {
  int kept;
  int absorbed;
  double height;
};

/// Merges in the order in which they were made. Centroid and median linkage can give a lower merge after a higher one.
using Tree = std::vector<Merge>;

/// Whether a linkage's update formula is meant for squared Euclidean distances.
[[nodiscard]] inline bool links_squares(Algorithm linkage) {
  return linkage == Algorithm::ward || linkage == Algorithm::centroid || linkage == Algorithm::median;
}

/// Agglomerates by Lance and Williams's formulas, reading and overwriting the lower triangle.
/// Of tied pairs the first is merged, as in R's hclust.
[[nodiscard]] Tree build_tree(Matrix& dissimilarities, Algorithm linkage);

/// The k clusters that are left before the last k - 1 merges, numbered by first appearance.
void cut_tree(const Tree& tree, int k, Labels& labels);

/// The samples in an order in which every cluster of the tree is contiguous.
[[nodiscard]] Indices leaf_order(const Tree& tree);

}  // namespace holdfast
