#pragma once

#include "holdfast/execution.hpp"
#include "holdfast/pipeline.hpp"
#include "holdfast/projection.hpp"

namespace holdfast {

/// Samples as an algorithm sees them.
struct Space {
  Matrix points;  ///< No columns if only distances were given.
  Matrix distances;
  Distance distance = Distance::euclidean;

  [[nodiscard]] int size() const { return static_cast<int>(distances.rows()); }

  /// One minus a correlation or a cosine already is a squared Euclidean distance, between standardised samples.
  [[nodiscard]] bool is_squared() const { return distance != Distance::euclidean && distance != Distance::manhattan; }

  [[nodiscard]] double squared_distance(Index i, Index j) const {
    return is_squared() ? distances(i, j) : distances(i, j) * distances(i, j);
  }
};

/// @throws InputError if a sample has no correlation or cosine with any other.
[[nodiscard]] Space make_space(Matrix points, Distance distance, const Execution& execution = {});

/// @throws InputError unless the matrix is square, symmetric, complete and not negative, with a zero diagonal.
[[nodiscard]] Space space_of_distances(Matrix distances);

/// The Euclidean distances between samples that have these inner products.
[[nodiscard]] Space space_of_gram(Matrix gram);

/// Classical scaling of the distances (Torgerson 1952). For Euclidean distances these are the principal components.
[[nodiscard]] Projection project(const Space& space);

}  // namespace holdfast
