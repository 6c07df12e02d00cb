// Spectral clustering (Ng, Jordan and Weiss 2002) with locally scaled affinities (Zelnik-Manor and Perona 2004).

#include <algorithm>
#include <cmath>

#include "cluster/kmeans.hpp"
#include "support/linalg.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

constexpr Index scale_neighbour = 7;

Matrix affinities_of(const Space& space, Members members) {
  const auto count = static_cast<Index>(members.size());
  Matrix affinities(count, count);
  for (Index j = 0; j < count; ++j) {
    for (Index i = 0; i < count; ++i) affinities(i, j) = space.squared_distance(members[i], members[j]);
  }
  // Duplicates would have a scale of zero.
  const double least_square = std::max(1e-12 * affinities.maxCoeff(), 1e-300);
  const Index neighbour = std::min(scale_neighbour, count / 2);
  Eigen::ArrayXd inverse_scales(count);
  Vector nearest(neighbour + 1);
  for (Index j = 0; j < count; ++j) {
    std::partial_sort_copy(affinities.col(j).begin(), affinities.col(j).end(), nearest.begin(), nearest.end());
    inverse_scales[j] = 1 / std::sqrt(std::max(nearest[neighbour], least_square));
  }
  // The cap keeps a far outlier connected, and the numbers out of the slow subnormal range.
  for (Index j = 0; j < count; ++j) {
    affinities.col(j) = (-(affinities.col(j).array() * (inverse_scales * inverse_scales[j])).min(100)).exp();
  }
  affinities.diagonal().setZero();
  return affinities;
}

/// The leading eigenvectors of D^-1/2 A D^-1/2, to the few digits that k-means needs.
Matrix embed(Matrix affinities, int dimensions) {
  const Eigen::ArrayXd weights = affinities.colwise().sum().array().max(1e-300).rsqrt();
  for (Index j = 0; j < affinities.cols(); ++j) affinities.col(j).array() *= weights * weights[j];
  // With ones on its diagonal A is nearly positive definite, so no eigenvalue is far below -1 / degree.
  const double floor = -std::min(1.1 * weights.square().maxCoeff(), 1.0);
  return leading_eigenpairs(affinities, dimensions, floor, 1e-5).vectors;
}

}  // namespace

Clusterer make_spectral(const Space& space, int starts) {
  return [&space, starts, results = std::vector<Clustering>()](Members members, KRange range,
                                                               Random& random) mutable -> std::span<const Clustering> {
    const Matrix axes = embed(affinities_of(space, members), range.most);
    const Indices everyone = all_indices(axes.rows());
    results.clear();
    for (int k = range.least; k <= range.most; ++k) {
      const Matrix directions =
          axes.leftCols(k).array().colwise() / axes.leftCols(k).rowwise().norm().array().max(1e-150).eval();
      const Clusterer kmeans = make_kmeans(directions, starts);
      results.push_back(kmeans(everyone, {k, k}, random).front());
    }
    return results;
  };
}

}  // namespace holdfast
