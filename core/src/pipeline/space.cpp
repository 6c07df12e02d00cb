#include "pipeline/space.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "support/panels.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// Up to this many features, summing differences is as fast as a Gram product, and keeps tied distances tied.
constexpr Index few_features = 8;

using Slice = Panels<double>::Slice;

/// Only the lower triangle is set.
Matrix squared_euclidean(const Matrix& points, const Execution& execution) {
  if (points.cols() <= few_features) {
    const auto squared_gap = [](const Slice& values, double other) -> Slice { return (values - other).square(); };
    return lower_pair_sums(Panels<double>(points), squared_gap, execution);
  }
  const Eigen::RowVectorXd means = points.colwise().mean();
  Matrix squares = lower_pair_sums(Panels<double>(points.rowwise() - means), Multiply(), execution);
  const Eigen::ArrayXd norms = squares.diagonal();
  for (Index j = 0; j < squares.cols(); ++j) {
    const Index later = squares.rows() - j - 1;
    auto column = squares.col(j).tail(later).array();
    const auto sums = norms.tail(later) + norms[j];
    column = sums - 2 * column;
    squares(j, j) = 0;
    // The subtraction leaves too few digits for samples that nearly coincide.
    if (later == 0 || (column - 1e-7 * sums).minCoeff() >= 0) continue;
    for (Index i = 0; i < later; ++i) {
      if (column[i] < 1e-7 * sums[i]) column[i] = (points.row(j + 1 + i) - points.row(j)).squaredNorm();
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
    for (Index j = 0; j < space.size(); ++j) {
      auto lower = space.distances.col(j).tail(space.size() - j);
      lower = lower.cwiseSqrt();
    }
  } else if (distance == Distance::manhattan) {
    const auto gap = [](const Slice& values, double other) -> Slice { return (values - other).abs(); };
    space.distances = lower_pair_sums(Panels<double>(space.points), gap, execution);
  } else {
    const Matrix rows = standardised_rows(space.points, distance, execution.part(0, 0.2));
    space.distances = squared_euclidean(rows, execution.part(0.2, 1));
  }
  mirror_lower(space.distances);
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
      if (mean > largest_value) {
        throw InputError("Row " + std::to_string(i + 1) + ", column " + std::to_string(j + 1) +
                         " is beyond 1e100. Correct it, or give the distances in larger units.");
      }
      distances(i, j) = distances(j, i) = mean;
    }
  }
  if (distances.isZero(0)) throw InputError("Every distance is zero, so there is nothing to cluster.");
  return {Matrix(size, 0), std::move(distances), Distance::euclidean};
}

Space space_of_gram(Matrix gram) {
  const Vector norms = gram.diagonal();
  for (Index j = 0; j < gram.cols(); ++j) {
    auto lower = gram.col(j).tail(gram.rows() - j).array();
    lower = ((norms.tail(lower.size()).array() + norms[j]) - 2 * lower).max(0).sqrt();
  }
  mirror_lower(gram);
  return {Matrix(gram.rows(), 0), std::move(gram), Distance::euclidean};
}

Matrix gram_of(const Space& space) {
  Matrix products = space.distances;
  if (!space.is_squared()) products = products.cwiseAbs2();
  const Eigen::ArrayXd means = products.colwise().mean();
  const double grand_mean = means.mean();
  for (Index j = 0; j < products.cols(); ++j) {
    products.col(j) = 0.5 * (means + (means[j] - grand_mean) - products.col(j).array());
  }
  return products;
}

}  // namespace holdfast
