#include "support/linalg.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <Eigen/QR>
#include <algorithm>
#include <cmath>

#include "support/parallel.hpp"
#include "support/random.hpp"

namespace holdfast {
namespace {

/// A Aᵀ in strips of a fixed width, so that rounding does not depend on the number of threads.
template <class Factor>
Matrix gram(const Factor& factor, const Execution& execution) {
  constexpr Index strip = 96;
  const Index size = factor.rows();
  Matrix result = Matrix::Zero(size, size);
  for_each_index(static_cast<int>((size + strip - 1) / strip), execution, [&](int index) {
    const Index first = index * strip;
    const Index width = std::min(strip, size - first);
    const Index below = size - first - width;
    auto diagonal = result.block(first, first, width, width);
    diagonal.template selfadjointView<Eigen::Lower>().rankUpdate(factor.middleRows(first, width));
    diagonal.template triangularView<Eigen::StrictlyUpper>() = diagonal.transpose();
    auto lower = result.block(first + width, first, below, width);
    lower.noalias() = factor.bottomRows(below) * factor.middleRows(first, width).transpose();
    result.block(first, first + width, width, below) = lower.transpose();
  });
  return result;
}

Matrix orthonormalised(const Matrix& columns) {
  return Eigen::HouseholderQR<Matrix>(columns).householderQ() * Matrix::Identity(columns.rows(), columns.cols());
}

/// Applies a Chebyshev polynomial that stays within 1 on [floor, cutoff] and grows fast above it. `image` is A basis.
Matrix amplify_above(const Matrix& symmetric, Matrix basis, const Matrix& image, double floor, double cutoff,
                     double top) {
  const double radius = std::max((cutoff - floor) / 2, 1e-9 * (top - floor));
  const double centre = floor + radius;
  // More growth than this would drown the smaller vectors in rounding errors.
  const double degree = std::min(std::log(1e8) / std::acosh(std::max((top - centre) / radius, 1.001)), 8.0);
  Matrix current = (image - centre * basis) / radius;
  for (int step = 2; step <= degree; ++step) {
    const Matrix product = symmetric * current;
    basis = (2 / radius) * (product - centre * current) - basis;
    basis.swap(current);
  }
  return current;
}

/// Chebyshev-filtered subspace iteration (Zhou and Saad 2007). Unlike Lanczos, a block method cannot miss a repeated
/// eigenvalue, which well separated clusters always produce.
Eigenpairs iterate_subspace(const Matrix& symmetric, int count, int width, double floor, double tolerance) {
  constexpr int most_rounds = 40;
  Matrix basis = Random(0, "subspace").normals(symmetric.rows(), width);
  for (int round = 1;; ++round) {
    basis = orthonormalised(basis);
    Matrix image = symmetric * basis;
    const Eigenpairs ritz = eigenpairs(basis.transpose() * image);
    basis = basis * ritz.vectors;
    image = image * ritz.vectors;
    const double residual = (image - basis * ritz.values.asDiagonal()).leftCols(count).colwise().norm().maxCoeff();
    if (residual <= tolerance * (ritz.values[0] - floor) || round == most_rounds) return {ritz.values, basis};
    if (ritz.values[width - 1] < floor) floor = 2 * ritz.values[width - 1];
    basis = amplify_above(symmetric, basis, image, floor, ritz.values[width - 1], ritz.values[0]);
  }
}

}  // namespace

Matrix centred(const MatrixView& table) { return table.rowwise() - table.colwise().mean().eval(); }

Matrix row_gram(const MatrixView& table, const Execution& execution) { return gram(table, execution); }

Matrix smaller_gram(const MatrixView& table, const Execution& execution) {
  return table.rows() <= table.cols() ? gram(table, execution) : gram(table.transpose(), execution);
}

Vector eigenvalues(const Matrix& symmetric) {
  return Eigen::SelfAdjointEigenSolver<Matrix>(symmetric, Eigen::EigenvaluesOnly).eigenvalues().reverse();
}

Eigenpairs eigenpairs(const Matrix& symmetric) {
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(symmetric);
  return {solver.eigenvalues().reverse(), solver.eigenvectors().rowwise().reverse()};
}

Eigenpairs leading_eigenpairs(const Matrix& symmetric, int count, double floor, double tolerance) {
  const int width = (count + 9) / 4 * 4;
  const bool small = symmetric.rows() <= 4 * width;
  const Eigenpairs found = small ? eigenpairs(symmetric) : iterate_subspace(symmetric, count, width, floor, tolerance);
  Eigenpairs leading{found.values.head(count), found.vectors.leftCols(count)};
  for (auto vector : leading.vectors.colwise()) {
    if (-vector.minCoeff() > vector.maxCoeff()) vector = -vector;
  }
  return leading;
}

Matrix triangular_factor(Matrix table) {
  const Index rank = std::min(table.rows(), table.cols());
  table = Eigen::HouseholderQR<Matrix>(table).matrixQR().topRows(rank).triangularView<Eigen::Upper>();
  for (Index i = 0; i < rank; ++i) {
    if (table(i, i) < 0) table.row(i) *= -1;
  }
  return table;
}

Matrix whiten(const Matrix& positive_definite, Matrix right) {
  Eigen::LLT<Matrix>(positive_definite).matrixL().solveInPlace(right);
  return right;
}

}  // namespace holdfast
