#pragma once

#include "holdfast/null_model.hpp"
#include "pipeline/prepare.hpp"
#include "resample/null_tables.hpp"

namespace holdfast {

/// Draws the samples of one population, as an algorithm sees them. Threads may draw at once.
using NullSpaces = std::function<Space(Random&)>;

/// Null tables, taken through the same pipeline as the user's table. Steps that cannot change one are skipped.
/// `subsets_features` says whether the features will be subsampled.
[[nodiscard]] NullSpaces null_spaces(const Prepared& prepared, NullModel model, Algorithm algorithm,
                                     bool subsets_features, std::uint64_t seed);

/// Whether `null_spaces` could come to need the prepared `table`, and not only the selected features.
[[nodiscard]] bool may_need_table(const PipelineOptions& options, NullModel model);

/// Roughly the memory that one of those spaces takes while it is drawn.
[[nodiscard]] double null_space_bytes(const Prepared& prepared, NullModel model);

/// Null tables like some points, for an algorithm with the Euclidean distance, by the cheapest route.
/// `gram` gives the points' centred inner products, if those are needed.
[[nodiscard]] NullSpaces euclidean_nulls(const Matrix& points, const std::function<Matrix()>& gram, NullModel model,
                                         Algorithm algorithm, std::uint64_t seed, const Execution& execution = {});

[[nodiscard]] NullSpaces euclidean_spaces(NullTables tables, Algorithm algorithm);

}  // namespace holdfast
