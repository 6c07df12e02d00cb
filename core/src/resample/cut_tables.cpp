#include "resample/cut_tables.hpp"

#include <utility>

#include "support/linalg.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

Matrix scores_with_lengths(const Matrix& table, const Vector& lengths) {
  Matrix scores = principal_scores(table);
  const Vector own = scores.colwise().norm();
  for (Index c = 0; c < scores.cols(); ++c) scores.col(c) *= own[c] > 1e-5 * own[0] ? lengths[c] / own[c] : 0;
  return scores;
}

}  // namespace

bool is_mostly_binary(const Matrix& table) {
  Index binary = 0;
  for (const auto& feature : table.colwise()) {
    if ((feature.array() == feature.minCoeff() || feature.array() == feature.maxCoeff()).all()) ++binary;
  }
  return 2 * binary > table.cols();
}

NullTables cut_tables(const Matrix& table) {
  Matrix sorted(table.rows(), table.cols());
  for (Index j = 0; j < table.cols(); ++j) sorted.col(j) = table(ascending_order(table.col(j)), j);
  const Vector lengths = eigenvalues(smaller_gram(table)).cwiseMax(0).cwiseSqrt();
  return [lengths, sorted = std::move(sorted), uncut = null_tables(table, NullModel::gradient)](Random& random) {
    Matrix drawn = uncut(random);
    for (Index j = 0; j < drawn.cols(); ++j) drawn(ascending_order(drawn.col(j)), j) = sorted.col(j);
    // The cut weakens correlations, so the components get the user's variances back.
    return scores_with_lengths(drawn, lengths);
  };
}

}  // namespace holdfast
