#pragma once

#include "cluster/clusterer.hpp"

namespace holdfast {

/// k-means on coordinates, without a matrix of distances. The points must outlive the clusterer.
[[nodiscard]] Clusterer make_kmeans(const Matrix& points, int starts);

/// Whether k-means on coordinates beats k-means on the matrix of their distances.
[[nodiscard]] inline bool coordinates_are_cheaper(Index samples, Index features) { return features * 16 <= samples; }

/// The exact sum of squared distances to the cluster means, from the distances alone.
[[nodiscard]] double within_sum_of_squares(const Space& space, Members members, const Labels& labels);

}  // namespace holdfast
