#pragma once

#include "cluster/clusterer.hpp"

namespace holdfast {

[[nodiscard]] Clusterer make_kmeans(const Space& space, int starts);

/// k-means on coordinates, without a matrix of distances. The points must outlive the clusterer.
[[nodiscard]] Clusterer make_kmeans(const Matrix& points, int starts);

/// Whether k-means on coordinates beats k-means on the matrix of their distances.
[[nodiscard]] inline bool coordinates_are_cheaper(Index samples, Index features) { return features * 16 <= samples; }

/// The Euclidean space of some points, for one algorithm. Where that is k-means on coordinates, it has no distances.
[[nodiscard]] Space euclidean_space(Matrix points, Algorithm algorithm);

}  // namespace holdfast
