// Chebyshev-filtered subspace iteration (Zhou and Saad 2007). Unlike Lanczos, a block method cannot miss a repeated
// eigenvalue, which well separated clusters always produce.

#include "support/subspace.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/random.hpp"

namespace holdfast {
namespace {

/// Applies a Chebyshev polynomial that stays within 1 on [floor, cutoff] and grows fast above it. `image` is A basis.
Matrix amplify_above(const Product& product, Matrix basis, const Matrix& image, double floor, double cutoff,
                     double top) {
  const double radius = std::max((cutoff - floor) / 2, 1e-9 * (top - floor));
  const double centre = floor + radius;
  // More growth than this would drown the smaller vectors in rounding errors.
  const double degree = std::min(std::log(1e8) / std::acosh(std::max((top - centre) / radius, 1.001)), 8.0);
  Matrix current = (image - centre * basis) / radius;
  for (int step = 2; step <= degree; ++step) {
    basis = (2 / radius) * (product(current) - centre * current) - basis;
    basis.swap(current);
  }
  return current;
}

Eigenpairs iterate(const Product& product, Matrix basis, int count, double floor, double tolerance) {
  constexpr int most_rounds = 40;
  const Index last = basis.cols() - 1;
  for (int round = 1;; ++round) {
    basis = orthonormalised(basis);
    Matrix image = product(basis);
    const Eigenpairs ritz = eigenpairs(basis.transpose() * image);
    basis = basis * ritz.vectors;
    image = image * ritz.vectors;
    const Vector residuals = (image - basis * ritz.values.asDiagonal()).colwise().norm();
    const double enough = tolerance * (ritz.values[0] - floor);
    if (residuals.head(count).maxCoeff() <= enough || round == most_rounds) return {ritz.values, basis};
    if (ritz.values[last] < floor) floor = 2 * ritz.values[last];
    // Vectors that are well settled are shifted down to the cutoff, or their eigenvalues would limit the degree.
    Index settled = 0;
    while (residuals[settled] <= enough / 10) ++settled;
    const Index open = basis.cols() - settled;
    const auto deflated = [&](const Matrix& columns) -> Matrix {
      const Matrix along = basis.leftCols(settled).transpose() * columns;
      const Vector shifts = ritz.values.head(settled).array() - ritz.values[last];
      return product(columns) - basis.leftCols(settled) * (shifts.asDiagonal() * along);
    };
    basis.rightCols(open) = amplify_above(deflated, basis.rightCols(open), image.rightCols(open), floor,
                                          ritz.values[last], ritz.values[settled]);
  }
}

}  // namespace

Eigenpairs leading_eigenpairs(const Product& product, Index size, int count, double floor, double tolerance) {
  const int width = (count + 9) / 4 * 4;
  Eigenpairs found = size <= 4 * width
                         ? eigenpairs(product(Matrix::Identity(size, size)))
                         : iterate(product, Random(0, "subspace").normals(size, width), count, floor, tolerance);
  found = {found.values.head(count), found.vectors.leftCols(count)};
  for (auto vector : found.vectors.colwise()) {
    if (-vector.minCoeff() > vector.maxCoeff()) vector = -vector;
  }
  return found;
}

}  // namespace holdfast
