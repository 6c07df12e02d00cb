#pragma once

// The marker methods. Each gets labelled samples only, and leaves the q-values to its caller.

#include "holdfast/markers.hpp"
#include "pipeline/prepare.hpp"

namespace holdfast::marker {

[[nodiscard]] MarkersResult gated_markers(Matrix table, const MarkersOptions& options, const Execution& execution);
[[nodiscard]] MarkersResult selective_markers(Matrix table, const MarkersOptions& options, const Execution& execution);
[[nodiscard]] MarkersResult permuted_markers(Matrix table, const MarkersOptions& options, const Execution& execution);
[[nodiscard]] MarkersResult split_markers(Matrix table, const MarkersOptions& options, const Execution& execution);
[[nodiscard]] MarkersResult thinned_markers(Matrix table, const MarkersOptions& options, const Execution& execution);
[[nodiscard]] MarkersResult external_markers(Matrix table, const MarkersOptions& options, const Execution& execution);

/// @throws InputError unless `options.method` can be run on this table, naming the methods that can.
void require_fit(const Matrix& table, const MarkersOptions& options);

/// The peak bytes of one run with this many samples.
[[nodiscard]] double markers_bytes(double samples, Index features, const MarkersOptions& options);

/// The given labels, or else the pipeline's clusters. The same space always gets the same ones.
[[nodiscard]] Labels find_labels(const Space& space, const MarkersOptions& options);

/// A result with these clusters, and their pairs.
[[nodiscard]] MarkersResult result_for(Preparation preparation, const Labels& labels);

/// Makes the tests name the input's columns rather than those of the cleaned table.
void name_features(MarkersResult& result, const Indices& input_columns);

}  // namespace holdfast::marker
