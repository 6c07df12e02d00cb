#pragma once

#include "support/linalg.hpp"

namespace holdfast {

/// The `count` largest eigenpairs of a symmetric matrix. Each vector's largest entry is positive.
/// `floor` estimates the smallest eigenvalue, or is zero if that is positive. The closer it is, the faster this runs.
[[nodiscard]] Eigenpairs leading_eigenpairs(const Matrix& symmetric, int count, double floor = 0);

/// The same to five digits in place of eight, and twice as fast.
[[nodiscard]] Eigenpairs leading_eigenpairs(const Eigen::MatrixXf& symmetric, int count, double floor = 0);

/// Those of X Xᵀ, without forming it.
[[nodiscard]] Eigenpairs leading_eigenpairs_of_gram(const Matrix& table, int count);

}  // namespace holdfast
