#pragma once

#include "holdfast/pipeline.hpp"

namespace holdfast {

/// Recognises raw counts and unlogged intensities. Tables of a few features are left alone.
[[nodiscard]] Transform choose_transform(const Matrix& table);

/// Whether the transform can be applied: a logarithm needs values that are not negative.
[[nodiscard]] bool allows_transform(const Matrix& table, Transform transform);

/// Transforms in place. Missing values stay missing.
/// @throws InputError if the table does not allow it.
void apply_transform(Matrix& table, Transform transform);

/// Transforms in place, drops mostly missing and constant features, and fills the remaining gaps.
/// The result's `features` are the columns that are left.
[[nodiscard]] Preparation clean(Matrix& table, std::optional<Transform> transform, double max_missing);

}  // namespace holdfast
