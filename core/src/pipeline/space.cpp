#include "pipeline/space.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "support/linalg.hpp"
#include "support/parallel.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// Up to this many features, summing differences is as fast as a Gram product, and keeps tied distances tied.
constexpr Index few_features = 8;

/// Sums `term(x_i - x_j)` over the features, for tiles of pairs whose sums stay in registers.
template <class Term>
Matrix sum_over_features(const Matrix& points, const Execution& execution, Term term) {
  constexpr int tile = 4;
  using Tile = Eigen::Array<double, tile, tile>;
  const Index size = points.rows();
  const Index tiles = (size + tile - 1) / tile;
  // Column t holds the t-th group of samples, feature by feature.
  Matrix packed = Matrix::Zero(tile * points.cols(), tiles);
  for (Index j = 0; j < points.cols(); ++j) {
    for (Index i = 0; i < size; ++i) packed(j * tile + i % tile, i / tile) = points(i, j);
  }
  Matrix sums(size, size);
  for_each_index(static_cast<int>(tiles), execution, [&](int right) {
    for (Index left = right; left < tiles; ++left) {
      Tile sum = Tile::Zero();
      for (Index at = 0; at < packed.rows(); at += tile) {
        const Eigen::Array<double, tile, 1> values = packed.col(left).segment<tile>(at);
        for (int c = 0; c < tile; ++c) sum.col(c) += term(values - packed(at + c, right));
      }
      const auto part =
          sum.topLeftCorner(std::min<Index>(tile, size - left * tile), std::min<Index>(tile, size - right * tile));
      sums.block(left * tile, right * tile, part.rows(), part.cols()) = part;
      sums.block(right * tile, left * tile, part.cols(), part.rows()) = part.transpose();
    }
  });
  return sums;
}

Matrix squared_euclidean(const Matrix& points, const Execution& execution) {
  if (points.cols() <= few_features) {
    return sum_over_features(points, execution, [](const auto& difference) { return difference.square(); });
  }
  Matrix squares = row_gram(centred(points), execution);
  const Vector norms = squares.diagonal();
  for (Index j = 0; j < squares.cols(); ++j) {
    squares.col(j) = (norms.array() + norms[j]) - 2 * squares.col(j).array();
    // The subtraction leaves too few digits for samples that nearly coincide.
    for (Index i = 0; i < squares.rows(); ++i) {
      if (i != j && squares(i, j) < 1e-7 * (norms[i] + norms[j]))
        squares(i, j) = (points.row(i) - points.row(j)).squaredNorm();
    }
  }
  return squares;
}

/// Rows whose squared Euclidean distances are one minus their correlations or cosines.
Matrix standardised_rows(const Matrix& points, Distance distance, const Execution& execution) {
  Matrix samples = points.transpose();
  for_each_index(static_cast<int>(samples.cols()), execution, [&](int i) {
    auto sample = samples.col(i);
    const bool flat = distance == Distance::cosine ? sample.isZero(0) : sample.minCoeff() == sample.maxCoeff();
    if (flat) {
      throw InputError("Sample " + std::to_string(i + 1) +
                       " has the same value in every feature, so this distance is " +
                       "undefined for it. Remove the sample, or use the Euclidean distance.");
    }
    if (distance == Distance::spearman) sample = ranks(sample);
    if (distance != Distance::cosine) sample.array() -= sample.mean();
    sample /= std::sqrt(2 * sample.squaredNorm());
  });
  return samples.transpose();
}

}  // namespace

Space make_space(Matrix points, Distance distance, const Execution& execution) {
  Space space{std::move(points), {}, distance};
  if (distance == Distance::euclidean) {
    space.distances = squared_euclidean(space.points, execution);
    space.distances = space.distances.cwiseSqrt();
  } else if (distance == Distance::manhattan) {
    space.distances =
        sum_over_features(space.points, execution, [](const auto& difference) { return difference.abs(); });
  } else {
    const Matrix rows = standardised_rows(space.points, distance, execution.part(0, 0.2));
    space.distances = squared_euclidean(rows, execution.part(0.2, 1));
  }
  return space;
}

Space space_of_distances(Matrix distances) {
  const Index size = distances.rows();
  if (distances.cols() != size) throw InputError("A distance matrix needs as many columns as rows.");
  for (Index j = 0; j < size; ++j) {
    for (Index i = j; i < size; ++i) {
      const double mean = (distances(i, j) + distances(j, i)) / 2;
      const bool valid =
          std::isfinite(mean) && std::abs(distances(i, j) - mean) <= 1e-3 * mean && (i != j || mean == 0);
      if (!valid) {
        throw InputError("Row " + std::to_string(i + 1) + ", column " + std::to_string(j + 1) + " is not a distance. " +
                         "The matrix must be complete, symmetric and not negative, with zeros on its diagonal.");
      }
      distances(i, j) = distances(j, i) = mean;
    }
  }
  if (distances.isZero(0)) throw InputError("Every distance is zero, so there is nothing to cluster.");
  return {Matrix(size, 0), std::move(distances), Distance::euclidean};
}

Space space_of_gram(Matrix gram) {
  const Vector norms = gram.diagonal();
  for (Index j = 0; j < gram.cols(); ++j)
    gram.col(j) = ((norms.array() + norms[j]) - 2 * gram.col(j).array()).max(0).sqrt();
  return {Matrix(gram.rows(), 0), std::move(gram), Distance::euclidean};
}

Projection project(const Space& space) {
  Matrix products = -0.5 * (space.is_squared() ? space.distances : space.distances.cwiseAbs2());
  const Vector means = products.rowwise().mean();
  const double grand_mean = means.mean();
  for (Index j = 0; j < products.cols(); ++j) products.col(j).array() -= means.array() + (means[j] - grand_mean);
  // Distances that no Euclidean space holds give negative eigenvalues.
  const bool embeddable = space.points.cols() > 0 && space.distance != Distance::manhattan;
  const Eigenpairs axes = leading_eigenpairs(products, 2, embeddable ? 0 : -products.norm());
  const Vector variances = (axes.values.array() > 1e-12 * axes.values[0]).select(axes.values, 0);
  const Matrix coordinates = axes.vectors * variances.cwiseSqrt().asDiagonal();
  const Vector shares = variances / std::max(products.trace(), 1e-300);
  return {to_list(coordinates.col(0)), to_list(coordinates.col(1)), shares[0], shares[1]};
}

}  // namespace holdfast
