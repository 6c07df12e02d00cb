#pragma once

#include "variance/optimiser.hpp"

namespace holdfast::mixed {

/// Looks for the best optimum of the likelihood's feature, which may have several.
///
/// Rival optima differ in which terms carry the variance. So after a first descent, each term in use is removed, which
/// is also the fit that its test needs, and each term at zero is given the lead. A better point starts the round again.
/// With few replicates, rivals also differ in how much is left to the residual, and the search looks harder.
class Search {
 public:
  Search(Likelihood& likelihood, const Model& model);

  const Optimum& run();

  /// How much the best criterion rises when one random variance is held at zero.
  [[nodiscard]] Maybe rise_without(int parameter) const { return rise_[parameter]; }

  /// The variance, below or above the estimate, at which the profiled criterion has risen by `rise`.
  Maybe lower_limit(int parameter, double rise);
  Maybe upper_limit(int parameter, double rise);

 private:
  bool improves_without(int parameter);
  bool improves_with(int parameter);
  bool improves_from_trial();
  bool adopt_trial();
  Maybe profile_limit(int parameter, double rise, double side);

  Likelihood& likelihood_;
  Optimiser optimiser_;
  bool few_replicates_;
  Indices heir_;  ///< The term that takes up the variance of one that is removed: the next finer, or the residual.
  Optimum best_;
  Optimum trial_;
  std::vector<Maybe> rise_;
  bool has_curvature_ = false;
  Vector width_;   ///< Roughly, the standard error of each variance.
  Vector offset_;  ///< The profile is nearly quadratic in log(variance + offset).
};

}  // namespace holdfast::mixed
