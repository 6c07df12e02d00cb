#pragma once

#include "holdfast/execution.hpp"
#include "holdfast/pipeline.hpp"

namespace holdfast {

/// Of a value or a distance: squares and their sums must not overflow.
inline constexpr double largest_value = 1e100;

/// Samples as an algorithm sees them.
struct Space {
  Matrix points;  ///< No columns if only distances were given.
  Matrix distances;
  Distance distance = Distance::euclidean;

  [[nodiscard]] int size() const { return static_cast<int>(points.rows()); }

  /// One minus a correlation or a cosine already is a squared Euclidean distance, between standardised samples.
  [[nodiscard]] bool is_squared() const { return distance != Distance::euclidean && distance != Distance::manhattan; }
};

/// @throws InputError if a sample has no correlation or cosine with any other.
[[nodiscard]] Space make_space(Matrix points, Distance distance, const Execution& execution = {});

/// @throws InputError unless the matrix is square, symmetric, complete and not negative, with a zero diagonal.
[[nodiscard]] Space space_of_distances(Matrix distances);

/// The Euclidean distances between samples that have these inner products, of which the lower triangle is read.
[[nodiscard]] Space space_of_gram(Matrix gram);

/// The inner products of centred samples that have these distances.
[[nodiscard]] Matrix gram_of(const Space& space);

}  // namespace holdfast
