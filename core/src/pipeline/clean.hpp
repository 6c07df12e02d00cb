#pragma once

#include <functional>

#include "pipeline/transform_plan.hpp"
#include "support/statistics.hpp"

namespace holdfast {

/// Visits each feature that is neither mostly missing nor constant, transformed and with its gaps filled.
/// The result's `features` are those columns.
[[nodiscard]] Preparation clean(const FeatureSource& table, const TransformPlan& plan, double max_missing,
                                const std::function<void(const VectorView&)>& visit);

/// The same in place.
[[nodiscard]] Preparation clean(Matrix& table, std::optional<Transform> transform, double max_missing);

/// Some of the features that `clean` visited, as it gave them. `columns` are in increasing order.
[[nodiscard]] Matrix read_clean(const FeatureSource& table, const TransformPlan& plan, const Indices& columns);

}  // namespace holdfast
