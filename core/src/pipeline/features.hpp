#pragma once

#include "holdfast/pipeline.hpp"
#include "support/statistics.hpp"

namespace holdfast {

/// How features are selected and scaled, with nothing left to choose.
struct FeatureRule {
  int top = 0;  ///< 0 keeps all.
  Filter filter = Filter::variance;
  Scale scale = Scale::none;
};

/// A selection and scaling learnt from one table, which can be applied to other samples of the same features.
struct FeatureMap {
  Indices columns;
  Vector centres;
  Vector scales;

  [[nodiscard]] Matrix apply(const MatrixView& table) const;
};

[[nodiscard]] double variability(const VectorView& feature, Filter filter);

/// The positions of the `top` highest scores, in increasing order. A `top` of 0 keeps all.
[[nodiscard]] Indices highest(const VectorView& scores, int top);

/// The `top` most variable columns, in the table's order.
[[nodiscard]] Indices select_features(const MatrixView& table, int top, Filter filter);

[[nodiscard]] FeatureMap fit_scaling(const MatrixView& table, Indices columns, Scale scale);

[[nodiscard]] inline FeatureMap fit_features(const MatrixView& table, const FeatureRule& rule) {
  return fit_scaling(table, select_features(table, rule.top, rule.filter), rule.scale);
}

/// Z-scores where the features seem to be in different units.
[[nodiscard]] Scale choose_scale(const VectorView& variances);

}  // namespace holdfast
