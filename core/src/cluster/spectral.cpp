// Spectral clustering (Ng, Jordan and Weiss 2002) with locally scaled affinities (Zelnik-Manor and Perona 2004).
// Single precision doubles the speed, and k-means needs only a few digits of the eigenvectors.

#include <algorithm>
#include <cmath>

#include "cluster/joining.hpp"
#include "cluster/kmeans.hpp"
#include "cluster/scaled_squares.hpp"
#include "support/exponential.hpp"
#include "support/statistics.hpp"
#include "support/subspace.hpp"

namespace holdfast {
namespace {

constexpr int scale_neighbour = 7;

class Spectral {
 public:
  Spectral(const Space& space, int starts) : squares_(space), starts_(starts) {}

  std::span<const Clustering> operator()(Members members, KRange range, Random& random) {
    squares_.gather(members, affinities_, std::ssize(members));
    measure_affinities();
    const Matrix axes = embed(range.most);
    const Indices everyone = all_indices(axes.rows());
    results_.clear();
    for (int k = range.least; k <= range.most; ++k) {
      const Matrix directions =
          axes.leftCols(k).array().colwise() / axes.leftCols(k).rowwise().norm().array().max(1e-150).eval();
      const Clusterer kmeans = make_kmeans(directions, starts_);
      results_.push_back(kmeans(everyone, {k, k}, random).front());
    }
    return results_;
  }

 private:
  /// In place, from squared distances of at most 1.
  void measure_affinities() {
    const Index count = affinities_.rows();
    const int neighbour = std::min(scale_neighbour, static_cast<int>(count) / 2);
    Eigen::ArrayXf inverse_scales(count);
    for (Index j = 0; j < count; ++j) {
      const float square = kth_smallest(std::span<const float>(affinities_.col(j).data(), count), neighbour);
      // Duplicates would have a scale of zero.
      inverse_scales[j] = 1 / std::sqrt(std::max(square, 1e-12F));
    }
    // The cap keeps a far outlier connected, and the numbers out of the slow subnormal range.
    for (Index j = 0; j < count; ++j) {
      affinities_.col(j) = -(affinities_.col(j).array() * (inverse_scales * inverse_scales[j])).min(40);
      exponentiate(std::span(affinities_.col(j).data(), count));
    }
    affinities_.diagonal().setZero();
  }

  /// The leading eigenvectors of D^-1/2 A D^-1/2.
  Matrix embed(int dimensions) {
    const Eigen::ArrayXf weights = affinities_.colwise().sum().array().max(1e-30F).sqrt().inverse();
    for (Index j = 0; j < affinities_.cols(); ++j) affinities_.col(j).array() *= weights * weights[j];
    // With ones on its diagonal A is nearly positive definite, so no eigenvalue is far below -1 / degree.
    const double floor = -std::min(1.1 * weights.square().maxCoeff(), 1.0);
    return leading_eigenpairs(product_with<float>(affinities_), affinities_.rows(), dimensions, floor, 1e-5).vectors;
  }

  ScaledSquares squares_;
  int starts_;
  Eigen::MatrixXf affinities_;
  std::vector<Clustering> results_;
};

}  // namespace

template <>
Method describe<Algorithm::spectral>() {
  return {.title = "spectral clustering",
          .make = [](const Space& space, int starts) { return Spectral(space, starts); },
          .joining_costs = each_by_itself(smallest_distances),
          .bytes_a_pair = 8,
          .starts_at_random = true};
}

}  // namespace holdfast
