#pragma once

#include "holdfast/null_model.hpp"
#include "pipeline/prepare.hpp"
#include "support/random.hpp"

namespace holdfast {

/// Draws the samples of one population, as an algorithm sees them. Threads may draw at once.
using NullSpaces = std::function<Space(Random&)>;

/// Null tables, taken through the same pipeline as the user's table. Steps that cannot change one are skipped.
/// `needs_features` says whether the spaces will be used for more than their distances.
[[nodiscard]] NullSpaces null_spaces(const Prepared& prepared, NullModel model, bool needs_features,
                                     std::uint64_t seed);

/// Roughly the memory that one of those spaces takes while it is drawn.
[[nodiscard]] double null_space_bytes(const Prepared& prepared, NullModel model);

/// The Euclidean distances of a large table's rotations, made from its centred inner products at a cost of samples².
/// The model must keep the covariance.
[[nodiscard]] NullSpaces rotated_distances(Matrix gram, NullModel model, std::uint64_t seed);

}  // namespace holdfast
