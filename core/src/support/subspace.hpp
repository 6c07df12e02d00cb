#pragma once

#include <functional>

#include "support/linalg.hpp"
#include "support/panels.hpp"

namespace holdfast {

/// Multiplies some columns by a matrix.
using Product = std::function<Matrix(const Matrix&)>;

/// It keeps a copy of the matrix, in the precision of `Scalar`.
template <class Scalar = double, class Rows>
[[nodiscard]] Product product_with(const Rows& matrix) {
  return [packed = Panels<Scalar>(matrix)](const Matrix& columns) {
    return inner_products(packed, Panels<Scalar>(columns.transpose()));
  };
}

/// The `count` largest eigenpairs of a symmetric matrix of this size. Each vector's largest entry is positive.
/// `floor` estimates the smallest eigenvalue, or is zero if that is positive. The closer it is, the faster this runs.
[[nodiscard]] Eigenpairs leading_eigenpairs(const Product& product, Index size, int count, double floor = 0,
                                            double tolerance = 1e-8);

}  // namespace holdfast
