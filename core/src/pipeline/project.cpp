#include "pipeline/project.hpp"

#include <algorithm>
#include <cmath>

#include "support/statistics.hpp"
#include "support/subspace.hpp"

namespace holdfast {
namespace {

Projection on_leading_axes(const Product& gram, Index samples, double floor, double total) {
  const Eigenpairs axes = leading_eigenpairs(gram, samples, 2, floor);
  const Vector variances = (axes.values.array() > 1e-12 * axes.values[0]).select(axes.values, 0);
  const Matrix coordinates = axes.vectors * variances.cwiseSqrt().asDiagonal();
  const Vector shares = variances / std::max(total, 1e-300);
  return {to_list(coordinates.col(0)), to_list(coordinates.col(1)), shares[0], shares[1]};
}

Projection of_points(const Matrix& deviations) {
  const Product outer = product_with(deviations);
  const Product inner = product_with(deviations.transpose());
  const auto gram = [&](const Matrix& columns) { return outer(inner(columns)); };
  return on_leading_axes(gram, deviations.rows(), 0, deviations.squaredNorm());
}

/// The inner products are minus half the squares, centred on both sides. Centring the vectors saves a matrix.
template <class Squares>
Projection of_squares(const Squares& squares, bool embeddable) {
  const Product product = product_with(squares);
  const auto gram = [&](const Matrix& columns) -> Matrix { return -0.5 * centred(product(centred(columns))); };
  const auto size = static_cast<double>(squares.rows());
  const Vector means = squares.colwise().mean();
  double floor = 0;
  // Distances that no Euclidean space holds give negative eigenvalues, which the inner products' norm bounds.
  if (!embeddable) {
    const double centred_squares = squares.squaredNorm() - 2 * size * means.squaredNorm() + std::pow(means.sum(), 2);
    floor = -std::sqrt(std::max(centred_squares, 0.0)) / 2;
  }
  return on_leading_axes(gram, squares.rows(), floor, means.sum() / 2);
}

}  // namespace

Projection project(const Space& space) {
  const bool has_points = space.points.cols() > 0;
  if (has_points && space.distance == Distance::euclidean && 2 * space.points.cols() < space.size()) {
    return of_points(centred(space.points));
  }
  const bool embeddable = has_points && space.distance != Distance::manhattan;
  return space.is_squared() ? of_squares(space.distances, embeddable)
                            : of_squares(space.distances.cwiseAbs2(), embeddable);
}

}  // namespace holdfast
