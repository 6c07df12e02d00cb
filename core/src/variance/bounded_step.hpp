#pragma once

#include "holdfast/types.hpp"

namespace holdfast::mixed {

/// Minimises gradient' step + step' curvature step / 2 subject to step >= least, by the primal active-set method.
class BoundedStep {
 public:
  explicit BoundedStep(int size) : step_(size), direction_(size), factor_(size, size), is_free_(size), free_(size) {}

  /// `least` is at most zero. The variable `held` stays where it is; -1 holds none.
  /// Returns the decrease, or nothing if the curvature is not positive on the variables that move.
  Maybe solve(const Vector& gradient, const Matrix& curvature, const Vector& least, int held);

  [[nodiscard]] const Vector& step() const { return step_; }

 private:
  [[nodiscard]] double slope(const Vector& gradient, const Matrix& curvature, int k) const;
  bool solve_free(const Vector& gradient, const Matrix& curvature);
  bool advance(const Vector& least);

  Vector step_;
  Vector direction_;
  Matrix factor_;
  Indices is_free_;
  Indices free_;
  int free_count_ = 0;
};

}  // namespace holdfast::mixed
