#pragma once

#include "variance/terms.hpp"

namespace holdfast::mixed {

/// The intercept and the independent covariates, as `basis * triangle` once the covariates are centred.
struct FixedBasis {
  Matrix basis;  ///< Orthonormal.
  Matrix triangle;
  Indices owner;  ///< The term of each column; -1 for the intercept.
};

/// Terms whose variances are identified only as a sum.
struct Component {
  TermKind kind;
  Indices terms;
  Indices parameters;  ///< The variances that add up to it. None if it is fixed; rarely more than one.
  bool identified;     ///< False where the terms overlap with unequal weights, so that not even their sum is known.
};

/// What a set of samples can identify (the matrices Q Z Z' Q and Q must be linearly independent, where Q projects off
/// the fixed effects). The parameters are the variances of `random`, and then the residual variance.
struct Model {
  FixedBasis fixed;
  std::vector<Grouping> random;       ///< One for each set of equivalent terms, those with most levels first.
  std::vector<Component> components;  ///< In the order of the terms, so the residual's comes last.
  std::vector<TermFate> fates;

  [[nodiscard]] int samples() const { return static_cast<int>(fixed.basis.rows()); }
  [[nodiscard]] int fixed_count() const { return static_cast<int>(fixed.basis.cols()); }
  [[nodiscard]] int parameters() const { return static_cast<int>(random.size()) + 1; }
};

/// Absent if the fixed effects leave fewer than two degrees of freedom.
std::optional<Model> identify(const Terms& terms);

}  // namespace holdfast::mixed
