#include "resample/cut_tables.hpp"

#include "support/linalg.hpp"
#include "support/statistics.hpp"

namespace holdfast {

bool is_mostly_binary(const Matrix& table) {
  Index binary = 0;
  for (const auto& feature : table.colwise()) {
    if ((feature.array() == feature.minCoeff() || feature.array() == feature.maxCoeff()).all()) ++binary;
  }
  return 2 * binary > table.cols();
}

CutTables::CutTables(const Matrix& table)
    : uncut_(table, NullModel::gradient, NullTables::Form::features),
      sorted_(table.rows(), table.cols()),
      singular_values_(eigenvalues(smaller_gram(table)).cwiseMax(0).cwiseSqrt()) {
  for (Index j = 0; j < table.cols(); ++j) sorted_.col(j) = table(ascending_order(table.col(j)), j);
}

Matrix CutTables::draw(Random& random) const {
  Matrix table = uncut_.draw(random);
  for (Index j = 0; j < table.cols(); ++j) table(ascending_order(table.col(j)), j) = sorted_.col(j);
  // The cut weakens correlations, so the components get the user's variances back.
  const Eigenpairs pairs = eigenpairs(smaller_gram(table));
  Matrix axes = table.rows() <= table.cols() ? pairs.vectors : Matrix(table * pairs.vectors);
  for (Index c = 0; c < axes.cols(); ++c) {
    const bool spanned = pairs.values[c] > 1e-10 * pairs.values[0];
    axes.col(c) *= spanned ? singular_values_[c] / axes.col(c).norm() : 0;
  }
  return axes;
}

}  // namespace holdfast
