#include "support/linalg.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <Eigen/QR>
#include <algorithm>

#include "support/mirror.hpp"
#include "support/panels.hpp"

namespace holdfast {
namespace {

Matrix gram(const Panels<double>& rows, const Execution& execution) {
  Matrix products = lower_pair_sums(rows, Multiply(), execution);
  mirror_lower(products);
  return products;
}

}  // namespace

Matrix centred(const MatrixView& table) { return table.rowwise() - table.colwise().mean().eval(); }

Vector row_sums(const MatrixView& table) {
  Vector sums = Vector::Zero(table.rows());
  for (const auto& column : table.colwise()) sums += column;
  return sums;
}

Matrix row_gram(const MatrixView& table, const Execution& execution) { return gram(Panels<double>(table), execution); }

Matrix smaller_gram(const MatrixView& table, const Execution& execution) {
  return table.rows() <= table.cols() ? row_gram(table, execution) : gram(Panels<double>(table.transpose()), execution);
}

Matrix transposed_times(const MatrixView& left, const MatrixView& right) {
  return inner_products(Panels<double>(left.transpose()), Panels<double>(right.transpose()));
}

Vector eigenvalues(const Matrix& symmetric) {
  return Eigen::SelfAdjointEigenSolver<Matrix>(symmetric, Eigen::EigenvaluesOnly).eigenvalues().reverse();
}

Eigenpairs eigenpairs(const Matrix& symmetric) {
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(symmetric);
  return {solver.eigenvalues().reverse(), solver.eigenvectors().rowwise().reverse()};
}

Matrix principal_scores(const MatrixView& table) {
  const Eigenpairs axes = eigenpairs(smaller_gram(table));
  if (table.rows() > table.cols()) return table * axes.vectors;
  return axes.vectors * axes.values.cwiseMax(0).cwiseSqrt().asDiagonal();
}

Matrix orthonormalised(const Matrix& columns) {
  return Eigen::HouseholderQR<Matrix>(columns).householderQ() * Matrix::Identity(columns.rows(), columns.cols());
}

Matrix triangular_factor(Matrix table) {
  const Index rank = std::min(table.rows(), table.cols());
  if (table.cols() > 2 * rank) {
    // The leading square settles Q, and one product applies it faster than its reflections would.
    table = transposed_times(orthonormalised(table.leftCols(rank)), table);
  } else {
    table = Eigen::HouseholderQR<Matrix>(table).matrixQR().topRows(rank).eval();
  }
  table.triangularView<Eigen::StrictlyLower>().setZero();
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
