#pragma once

#include "holdfast/feature_source.hpp"
#include "holdfast/pipeline.hpp"
#include "pipeline/features.hpp"
#include "pipeline/space.hpp"

namespace holdfast {

/// A table taken through the pipeline up to the algorithm, with what is needed to re-run any step.
struct Prepared {
  Matrix table;            ///< Transformed and complete, before selection and scaling. Empty for a distance matrix.
  Indices table_features;  ///< The input's column for each column of `table`.
  FeatureRule rule;
  FeatureMap map;  ///< From `table` to `space.points`.
  Space space;
  Preparation report;
};

[[nodiscard]] Prepared prepare(Matrix table, const PipelineOptions& options, const Execution& execution = {});

/// The same with an empty `table` and `map`. It holds only the selected features, and reads the others twice.
[[nodiscard]] Prepared prepare_selected(const FeatureSource& table, const PipelineOptions& options,
                                        const Execution& execution = {});

/// The peak bytes of `prepare`, or of `prepare_selected` if `features` are the selected ones.
[[nodiscard]] double prepared_bytes(double samples, Index features, const PipelineOptions& options);

/// The number of features that the options leave.
[[nodiscard]] Index selected_count(Index features, const PipelineOptions& options);

}  // namespace holdfast
