#pragma once

#include "variance/bounded_step.hpp"
#include "variance/likelihood.hpp"

namespace holdfast::mixed {

enum class Outcome { converged, exact_fit, stalled, abandoned };

struct Optimum {
  Vector variances;
  double criterion = 0;
  double held_slope = 0;  ///< Of the criterion by the variance that was held.
  Outcome outcome = Outcome::stalled;

  explicit Optimum(int size) : variances(size) {}
};

struct Descent {
  double tolerance;                ///< A Newton step that gains less is the last, and is taken without being evaluated.
  int held = -1;                   ///< A variance that keeps its starting value.
  const Optimum* known = nullptr;  ///< The descent is abandoned once it heads for this optimum,
  double leap = 0;                 ///< by a step that expects to gain less than this.
};

/// Finds a local minimum over non-negative variances. Fisher scoring, which is exact for balanced designs and good far
/// from the minimum, hands over to Newton's method near it. Each step solves a bounded quadratic problem, so variances
/// reach zero exactly, and leave it when the gradient says so.
class Optimiser {
 public:
  Optimiser(Likelihood& likelihood, const Model& model);

  /// Starts from `point.variances`.
  void descend(Optimum& point, const Descent& descent);

  /// Whether the residual variance is as near zero as the arithmetic can go.
  [[nodiscard]] static bool residual_vanishes(const Vector& variances);

 private:
  struct Proposal {
    double decrease;
    bool newton;
  };

  Proposal propose(const Vector& variances, int held, bool near);
  void move(const Vector& from, double length, int held);
  bool search_line(Optimum& point, int held, bool rescale, double noise);
  [[nodiscard]] bool heads_for(const Optimum& known, double expected) const;

  Likelihood& likelihood_;
  double samples_;
  BoundedStep solver_;
  Vector least_;
  Vector step_;
  Vector trial_;
};

}  // namespace holdfast::mixed
