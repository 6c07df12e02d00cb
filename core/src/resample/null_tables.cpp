#include "resample/null_tables.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "resample/rotation.hpp"
#include "support/linalg.hpp"
#include "support/panels.hpp"

namespace holdfast {
namespace {

Index rank_of(const Vector& eigenvalues, Index samples) {
  return std::clamp<Index>((eigenvalues.array() > 1e-13 * eigenvalues[0]).count(), 1, samples - 1);
}

/// S Vᵀ of the centred table U S Vᵀ.
Matrix principal_factor(const Matrix& table, const Execution& execution) {
  const Eigenpairs pairs = eigenpairs(smaller_gram(table, execution));
  const Index rank = rank_of(pairs.values, table.rows());
  if (table.rows() <= table.cols()) return transposed_times(pairs.vectors.leftCols(rank), table);
  return pairs.values.head(rank).cwiseMax(0).cwiseSqrt().asDiagonal() * pairs.vectors.leftCols(rank).transpose();
}

/// An F with the centred table's XᵀX as its FᵀF.
Matrix factor_for(NullModel model, Matrix table, const Execution& execution) {
  // Normal scores give one distribution with any factor, so a large table is spared the costly ones.
  const bool any_factor = !keeps_covariance(model) && rotates_in_layers(table.rows(), table.cols());
  if (any_factor && table.rows() <= table.cols()) return table;
  if (any_factor || model == NullModel::cholesky) return triangular_factor(std::move(table));
  return principal_factor(table, execution);
}

/// Columns that are orthonormal: exactly, or on average if the model is normal.
Matrix unit_scores(Index samples, Index rank, NullModel model, Random& random) {
  if (keeps_covariance(model)) return random_centred_frame(samples, rank, random, model == NullModel::gradient);
  return random.normals(samples, rank) / std::sqrt(samples - 1);
}

NullTables mixtures_of(const Matrix& factor, Index samples, NullModel model) {
  return [samples, model, rank = factor.rows(), loadings = Panels<float>(factor.transpose())](Random& random) {
    return inner_products(Panels<float>(unit_scores(samples, rank, model, random)), loadings);
  };
}

NullTables rotations_of(Matrix table, std::uint64_t seed) {
  rotation_to_hub(table.rows(), seed).apply(table);
  return [hub = Eigen::MatrixXf(table.cast<float>())](Random& random) {
    Matrix drawn = hub.cast<double>();
    Rotation(drawn.rows(), random).apply(drawn);
    return drawn;
  };
}

/// Householder reflections H_first … H_last as I - V T Vᵀ (Schreiber and Van Loan 1989), applied to `target`.
/// The columns of V have length √2.
void reflect(const Eigen::MatrixXf& vectors, Eigen::Ref<Eigen::MatrixXf> target) {
  const Eigen::MatrixXf overlaps = vectors.transpose() * vectors;
  Eigen::MatrixXf weights = vectors.transpose() * target;
  // T is the inverse of the unit upper triangle of VᵀV.
  overlaps.triangularView<Eigen::UnitUpper>().solveInPlace(weights);
  target.noalias() -= vectors * weights;
}

}  // namespace

// Stewart (1980): the Q of a Gaussian matrix is a product of reflections that can be drawn directly, with half the
// random numbers and no decomposition. The first reflection here is fixed, and makes every column sum to zero.
// Single precision is twice as fast, and its error is far below the variation between draws.
Matrix random_centred_frame(Index rows, Index columns, Random& random, bool flat_first) {
  constexpr Index block = 32;
  const Index count = columns + 1;
  const auto entry = [&](Index reflection) {
    if (reflection == 0) return 1.0;
    return reflection == 1 && flat_first ? random.uniform() - 0.5 : random.normal();
  };
  Eigen::MatrixXf frame = Eigen::MatrixXf::Zero(rows, count);
  for (Index first = (count - 1) / block * block; first >= 0; first -= block) {
    const Index width = std::min(block, count - first);
    Eigen::MatrixXf vectors = Eigen::MatrixXf::Zero(rows - first, width);
    for (Index j = 0; j < width; ++j) {
      auto vector = vectors.col(j).tail(rows - first - j);
      for (float& value : vector) value = static_cast<float>(entry(first + j));
      const float sign = std::copysign(1.0F, vector[0]);
      vector[0] += sign * vector.norm();
      vector *= std::sqrt(2 / vector.squaredNorm());
      frame(first + j, first + j) = -sign;
    }
    reflect(vectors, frame.bottomRightCorner(rows - first, count - first));
  }
  return frame.rightCols(columns).cast<double>();
}

NullTables null_tables(const MatrixView& table, NullModel model, std::uint64_t seed, const Execution& execution) {
  Matrix deviations = centred(table);
  const Eigen::RowVectorXd means = table.colwise().mean();
  // Features are drawn in single precision, as if each had length 1.
  const Eigen::RowVectorXd lengths = deviations.colwise().norm().cwiseMax(1e-300);
  const bool rotates = model == NullModel::rotation && rotates_in_layers(table.rows(), table.cols());
  if (!rotates) deviations = factor_for(model, std::move(deviations), execution);
  deviations.array().rowwise() /= lengths.array();
  return [means, lengths,
          units = rotates ? rotations_of(std::move(deviations), seed)
                          : mixtures_of(deviations, table.rows(), model)](Random& random) {
    Matrix drawn = units(random);
    for (Index j = 0; j < drawn.cols(); ++j) drawn.col(j) = drawn.col(j).array() * lengths[j] + means[j];
    return drawn;
  };
}

NullTables null_scores(const MatrixView& table, NullModel model, const Execution& execution) {
  const Vector variances = eigenvalues(smaller_gram(centred(table), execution));
  const Vector lengths = variances.head(rank_of(variances, table.rows())).cwiseMax(0).cwiseSqrt();
  return [lengths, model, samples = table.rows()](Random& random) -> Matrix {
    return unit_scores(samples, lengths.size(), model, random) * lengths.asDiagonal();
  };
}

}  // namespace holdfast
