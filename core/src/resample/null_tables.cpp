#include "resample/null_tables.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "resample/rotation.hpp"
#include "support/linalg.hpp"

namespace holdfast {
namespace {

Index rank_of(const Vector& eigenvalues, Index samples) {
  return std::clamp<Index>((eigenvalues.array() > 1e-13 * eigenvalues[0]).count(), 1, samples - 1);
}

/// S Vᵀ of the centred table U S Vᵀ.
Matrix principal_factor(const Matrix& table, const Execution& execution) {
  const Eigenpairs pairs = eigenpairs(smaller_gram(table, execution));
  const Index rank = rank_of(pairs.values, table.rows());
  if (table.rows() <= table.cols()) return pairs.vectors.leftCols(rank).transpose() * table;
  return pairs.values.head(rank).cwiseMax(0).cwiseSqrt().asDiagonal() * pairs.vectors.leftCols(rank).transpose();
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

NullTables::NullTables(const MatrixView& table, NullModel model, Form form, std::uint64_t seed,
                       const Execution& execution)
    : samples_(table.rows()), model_(model), means_(table.colwise().mean()) {
  Matrix deviations = centred(table);
  if (form == Form::scores) {
    const Vector variances = eigenvalues(smaller_gram(deviations, execution));
    rank_ = rank_of(variances, samples_);
    singular_values_ = variances.head(rank_).cwiseMax(0).cwiseSqrt();
    return;
  }
  lengths_ = deviations.colwise().norm().cwiseMax(1e-300);
  const auto normalised = [&](const Matrix& rows) { return rows.array().rowwise() / lengths_.array(); };
  const bool large = rotates_in_layers(samples_, table.cols());
  if (large && model == NullModel::rotation) {
    deviations = normalised(deviations);
    Random random(seed, "hub");
    Rotation(samples_, random).apply(deviations);
    hub_ = deviations.cast<float>();
    return;
  }
  // Normal scores give one distribution with any factor, so a large table is spared the costly ones.
  const bool any_factor = large && !keeps_covariance(model);
  if (!any_factor || samples_ > table.cols()) {
    deviations = any_factor || model == NullModel::cholesky ? triangular_factor(std::move(deviations))
                                                            : principal_factor(deviations, execution);
  }
  deviations = normalised(deviations);
  rank_ = deviations.rows();
  loadings_ = Panels<float>(deviations.transpose());
}

Matrix NullTables::draw(Random& random) const {
  Matrix table;
  if (hub_.size() > 0) {
    table = hub_.cast<double>();
    Rotation(samples_, random).apply(table);
  } else {
    table = keeps_covariance(model_) ? random_centred_frame(samples_, rank_, random, model_ == NullModel::gradient)
                                     : random.normals(samples_, rank_) / std::sqrt(samples_ - 1);
    if (lengths_.size() == 0) return table * singular_values_.asDiagonal();
    table = inner_products(Panels<float>(table), loadings_);
  }
  for (Index j = 0; j < table.cols(); ++j) table.col(j) = table.col(j).array() * lengths_[j] + means_[j];
  return table;
}

}  // namespace holdfast
