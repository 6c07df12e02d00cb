#pragma once

// Eigen's products and decompositions, instantiated once: each costs seconds to compile and kilobytes to ship.

#include "holdfast/execution.hpp"
#include "holdfast/types.hpp"

namespace holdfast {

[[nodiscard]] Matrix centred(const MatrixView& table);

/// Eigen's `rowwise().sum()` walks along each row, and so misses the cache at every step of a wide table.
[[nodiscard]] Vector row_sums(const MatrixView& table);

/// The inner products of all rows, X Xᵀ.
[[nodiscard]] Matrix row_gram(const MatrixView& table, const Execution& execution = {});

/// The smaller of X Xᵀ and XᵀX, which have the same positive eigenvalues. X Xᵀ if X is square.
[[nodiscard]] Matrix smaller_gram(const MatrixView& table, const Execution& execution = {});

/// AᵀB.
[[nodiscard]] Matrix transposed_times(const MatrixView& left, const MatrixView& right);

/// Eigenvalues from the largest down, with their vectors in columns.
struct Eigenpairs {
  Vector values;
  Matrix vectors;
};

[[nodiscard]] Vector eigenvalues(const Matrix& symmetric);
[[nodiscard]] Eigenpairs eigenpairs(const Matrix& symmetric);

/// The rows of a centred table on its principal axes, from the longest: U S of X = U S Vᵀ.
[[nodiscard]] Matrix principal_scores(const MatrixView& table);

/// The Q of X = QR.
[[nodiscard]] Matrix orthonormalised(const Matrix& columns);

/// The R of X = QR, with a non-negative diagonal: the Cholesky factor of XᵀX, even where that is singular.
[[nodiscard]] Matrix triangular_factor(Matrix table);

/// L⁻¹ B, where L Lᵀ is the Cholesky decomposition of a positive definite matrix.
[[nodiscard]] Matrix whiten(const Matrix& positive_definite, Matrix right);

}  // namespace holdfast
