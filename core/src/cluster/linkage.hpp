#pragma once

#include "cluster/agglomeration/dissimilarities.hpp"
#include "cluster/tree.hpp"

namespace holdfast {

/// Whether a linkage's update formula is meant for squared Euclidean distances.
[[nodiscard]] bool links_squares(Algorithm linkage);

/// The tree of a symmetric matrix, taken as it is. Of tied pairs the first is merged, as in R's hclust.
[[nodiscard]] Tree build_tree(const Dissimilarities& dissimilarities, Algorithm linkage);

[[nodiscard]] inline Tree build_tree(const Matrix& dissimilarities, Algorithm linkage) {
  return build_tree(Dissimilarities(dissimilarities), linkage);
}

}  // namespace holdfast
