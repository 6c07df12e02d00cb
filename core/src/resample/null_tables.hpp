#pragma once

#include <functional>

#include "holdfast/execution.hpp"
#include "holdfast/null_model.hpp"
#include "support/random.hpp"

namespace holdfast {

/// `columns` orthonormal vectors that each sum to zero, uniformly distributed. At most `rows` - 1 exist.
/// With `flat_first`, the entries of the first are spread evenly and not normally.
[[nodiscard]] Matrix random_centred_frame(Index rows, Index columns, Random& random, bool flat_first = false);

/// Draws tables of one population. Threads may draw at once.
using NullTables = std::function<Matrix(Random&)>;

/// With a table's means and covariance, in its own features.
[[nodiscard]] NullTables null_tables(const MatrixView& table, NullModel model, std::uint64_t seed = 0,
                                     const Execution& execution = {});

/// The same in principal components, which is much cheaper and gives the same Euclidean distances.
[[nodiscard]] NullTables null_scores(const MatrixView& table, NullModel model, const Execution& execution = {});

}  // namespace holdfast
