#pragma once

#include "holdfast/feature_source.hpp"
#include "holdfast/pipeline.hpp"

namespace holdfast {

/// A transform, with what it needs to know of the whole table, ready to be applied to any of its features.
class TransformPlan {
 public:
  /// An empty choice recognises raw counts and unlogged intensities. Tables of a few features are left alone.
  /// @throws InputError if the table does not allow the transform.
  TransformPlan(const FeatureSource& table, std::optional<Transform> choice);

  [[nodiscard]] Transform transform() const { return transform_; }

  /// In place. Missing values stay missing.
  void apply(Matrix& features) const;

 private:
  Transform transform_ = Transform::none;
  Vector sample_factors_;
  double offset_ = 1;
};

/// The transform that an empty choice leads to.
[[nodiscard]] Transform choose_transform(const FeatureSource& table);

/// Whether the transform can be applied: a logarithm needs values that are not negative.
[[nodiscard]] bool allows_transform(const Matrix& table, Transform transform);

/// In place. Missing values stay missing.
/// @throws InputError if the table does not allow it.
inline void apply_transform(Matrix& table, Transform transform) { TransformPlan(table, transform).apply(table); }

}  // namespace holdfast
