#include <algorithm>
#include <cmath>
#include <utility>

#include "cluster/kmeans.hpp"
#include "cluster/method.hpp"
#include "inference/markers/gate.hpp"
#include "inference/markers/groups.hpp"
#include "resample/rotation.hpp"
#include "support/linalg.hpp"
#include "support/panels.hpp"
#include "support/statistics.hpp"

namespace holdfast::marker {
namespace {

constexpr int draws = 100;

/// The group means with new noise, clustered again.
struct Draw {
  Labels labels;
  /// Rows whose products with a feature's coordinates have the between-group sum of squares of its new noise.
  std::function<Matrix(const Labels&)> between_rows;
};

struct Noise {
  std::function<Draw(Random&)> draw;
  Matrix axes;  ///< On which features have their coordinates. Empty if those are the residuals themselves.
};

/// Entry (i, c) is 1 / √size for the members of group c.
Matrix unit_indicators(const Labels& labels) {
  Matrix indicators = Matrix::Zero(std::ssize(labels), cluster_count(labels));
  for (Index i = 0; i < indicators.rows(); ++i) indicators(i, labels[i]) = 1;
  indicators.colwise().normalize();
  return indicators;
}

/// Normal noise in the principal axes of the residuals, so that a draw costs the same however many features there are.
std::optional<Noise> principal_noise(const Matrix& residuals, const Matrix& means, const Labels& groups,
                                     const Reclustering& how, const Execution& execution) {
  const Eigenpairs pairs = eigenpairs(smaller_gram(residuals, execution));
  const Index rank = (pairs.values.array() > 1e-10 * pairs.values[0]).count();
  if (rank == 0) return std::nullopt;
  const Vector lengths = pairs.values.head(rank).cwiseSqrt();
  const Matrix shrunk = pairs.vectors.leftCols(rank) * lengths.cwiseInverse().asDiagonal();
  const Matrix axes = residuals.rows() <= residuals.cols() ? Matrix(pairs.vectors.leftCols(rank)) : residuals * shrunk;

  // The means lie along the axes, and then in the directions that only they span.
  const Matrix products = means * residuals.transpose();
  const Matrix along = products * axes * lengths.cwiseInverse().asDiagonal();
  const Eigenpairs rest = eigenpairs(row_gram(means) - row_gram(along));
  Matrix centres(means.rows(), rank + means.rows());
  centres << along, rest.vectors * rest.values.cwiseMax(0).cwiseSqrt().asDiagonal();

  const Vector spreads = lengths / std::sqrt(residuals.rows() - means.rows());
  const auto draw = [=](Random& random) {
    const Matrix noise = centred(random.normals(std::ssize(groups), rank));
    Matrix points = rows_of(centres, groups);
    points.leftCols(rank) += noise * spreads.asDiagonal();
    const Space space = euclidean_space(std::move(points), how.algorithm);
    return Draw{cluster_all(space, how.algorithm, static_cast<int>(centres.rows()), how.starts, random).labels,
                [noise](const Labels& labels) -> Matrix { return unit_indicators(labels).transpose() * noise; }};
  };
  return Noise{draw, axes};
}

/// A rotation of the residuals, whose inner products cost samples² a draw where fresh noise would cost samples³.
Noise rotated_noise(const Matrix& residuals, const Matrix& means, const Labels& groups, const Reclustering& how,
                    const Execution& execution) {
  const Index samples = residuals.rows();
  const auto degrees = static_cast<double>(samples - 1);
  const double widening = std::sqrt(degrees / static_cast<double>(samples - means.rows()));
  Matrix cross = widening * residuals * means.transpose();
  const double unit = std::max(cross.norm(), 1e-300);
  cross /= unit;
  const Matrix between = rows_of(row_gram(means), groups);
  const auto draw = [=, gram = RotatableGram(widening * widening * row_gram(residuals, execution))](Random& random) {
    const Rotation rotation(samples, random);
    // Entry (i, c) is half of the product of sample i's mean with group c's, and all of its noise's.
    Matrix with_means = cross;
    rotation.apply(with_means);
    with_means = unit * with_means + between / 2;
    Matrix products = gram.rotated(rotation);
    for (Index j = 0; j < samples; ++j) {
      const Vector own = with_means.row(j);
      products.col(j).tail(samples - j) +=
          with_means.col(groups[j]).tail(samples - j) + own(LabelsView(groups).subspan(j));
    }
    const Space space = space_of_gram(std::move(products));
    return Draw{cluster_all(space, how.algorithm, static_cast<int>(cross.cols()), how.starts, random).labels,
                [degrees, back = rotation.inverse()](const Labels& labels) -> Matrix {
                  Matrix indicators = unit_indicators(labels);
                  back.apply(indicators);
                  return std::sqrt(degrees) * indicators.transpose();
                }};
  };
  return {draw, {}};
}

}  // namespace

Vector inflation(const Matrix& points, Matrix table, const Labels& labels, Reclustering reclustering,
                 const Execution& execution) {
  if (method_of(reclustering.algorithm).needs_features) reclustering.algorithm = Algorithm::kmeans;
  const Labels groups = by_first_appearance(labels);
  const Matrix means = centred(group_means(points, groups));
  const Execution fitting = execution.part(0, 0.1);
  const std::optional<Noise> noise =
      rotates_in_layers(points.rows(), points.cols())
          ? rotated_noise(within_groups(points, groups), means, groups, reclustering, fitting)
          : principal_noise(within_groups(points, groups), means, groups, reclustering, fitting);
  if (!noise) return Vector::Ones(table.cols());

  table = within_groups(std::move(table), groups);
  const Eigen::ArrayXd totals = table.colwise().squaredNorm().transpose() * (draws * (means.rows() - 1));
  if (noise->axes.size() > 0) table = noise->axes.transpose() * table;
  const Panels<double> features(table.transpose());
  const auto between_squares = [&](const Matrix& rows) -> Vector {
    return inner_products(features, Panels<double>(rows)).rowwise().squaredNorm();
  };

  // Between the old groups the answer is known to be 1. Measuring from there takes out most of the simulation's error.
  Matrix excess = Matrix::Zero(features.rows(), draws);
  const auto size = static_cast<double>(points.rows());
  const double bytes_a_draw = size * (24 * size + 32 * static_cast<double>(noise->axes.cols()));
  for_each_index(draws, execution.part(0.1, 1).each_taking(bytes_a_draw), [&](int index) {
    Random random(reclustering.seed, "inflation", index);
    const Draw draw = noise->draw(random);
    if (draw.labels == groups) return;
    excess.col(index) = between_squares(draw.between_rows(draw.labels)) - between_squares(draw.between_rows(groups));
  });
  return (totals > 0).select(1 + excess.rowwise().sum().array().max(0) / totals, 1);
}

}  // namespace holdfast::marker
