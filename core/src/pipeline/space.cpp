#include "pipeline/space.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "support/mirror.hpp"
#include "support/panels.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// Up to this many features, summing differences is as fast as a Gram product, and keeps tied distances tied.
constexpr Index few_features = 8;

using Slice = Panels<double>::Slice;

Matrix euclidean(const Matrix& points, bool squared, const Execution& execution) {
  const bool by_differences = points.cols() <= few_features;
  const auto squared_gap = [](const Slice& values, double other) -> Slice { return (values - other).square(); };
  Matrix sums = by_differences ? lower_pair_sums(Panels<double>(points), squared_gap, execution)
                               : lower_pair_sums(Panels<double>(points.rowwise() - points.colwise().mean().eval()),
                                                 Multiply(), execution);
  const Eigen::ArrayXd norms = sums.diagonal();
  const auto finish = [&](Index j) {
    const Index later = sums.rows() - j - 1;
    auto column = sums.col(j).tail(later).array();
    sums(j, j) = 0;
    if (!by_differences && later > 0) {
      const auto both = norms.tail(later) + norms[j];
      column = both - 2 * column;
      // The subtraction leaves too few digits for samples that nearly coincide.
      const bool has_close = (column - 1e-7 * both).minCoeff() < 0;
      for (Index i = 0; has_close && i < later; ++i) {
        if (column[i] < 1e-7 * both[i]) column[i] = (points.row(j + 1 + i) - points.row(j)).squaredNorm();
      }
    }
    if (!squared) column = column.sqrt();
  };
  mirror_lower(sums, finish, execution.part(1, 1));
  return sums;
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
    space.distances = euclidean(space.points, false, execution);
  } else if (distance == Distance::manhattan) {
    const auto gap = [](const Slice& values, double other) -> Slice { return (values - other).abs(); };
    space.distances = lower_pair_sums(Panels<double>(space.points), gap, execution);
    mirror_lower(space.distances);
  } else {
    const Matrix rows = standardised_rows(space.points, distance, execution.part(0, 0.2));
    space.distances = euclidean(rows, true, execution.part(0.2, 1));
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
  mirror_lower(gram, [&](Index j) {
    auto lower = gram.col(j).tail(gram.rows() - j).array();
    lower = ((norms.tail(lower.size()).array() + norms[j]) - 2 * lower).max(0).sqrt();
  });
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
