#pragma once

#include "variance/elimination.hpp"

namespace holdfast::mixed {

/// A function of the variances, to second order at one point.
struct Expansion {
  double value = 0;
  Vector gradient;
  Matrix hessian;

  explicit Expansion(int size) : gradient(size), hessian(size, size) {}
};

/// -2 log likelihood of one feature, log det V + y' P y less its constants, with exact derivatives.
/// Nothing is allocated after construction.
class Likelihood {
 public:
  Likelihood(const Model& model, bool restricted);

  void set_feature(const Vector& y) { elimination_.set_feature(y); }

  /// Evaluates at `variances`, whose last is the residual's. With `rescale` they are first multiplied by the best
  /// common factor, which costs nothing. Returns false where the model fits exactly, up to rounding.
  bool evaluate(Vector& variances, bool rescale);

  [[nodiscard]] const Expansion& criterion() const { return criterion_; }

  /// The expected Hessian.
  [[nodiscard]] const Matrix& information() const { return information_; }

  /// Of the model's fixed basis, at the last evaluation.
  [[nodiscard]] Vector fixed_coefficients() const;

  /// What turns the criterion into lme4's, for a feature that was divided by `unit`.
  [[nodiscard]] double constant(double unit) const { return constant_ + 2 * dimension_ * std::log(unit); }

  [[nodiscard]] int evaluations() const { return evaluations_; }

 private:
  void sweep_random();
  bool sweep_fixed();
  void mark_swept(int end);
  void differentiate_determinant();
  void differentiate_determinant_by_eliminated();
  void move_by_slope(int b);
  [[nodiscard]] double slope_times(int b, int column, const double* v) const;
  void differentiate_quadratic();
  void differentiate_quadratic_by_eliminated();
  void add_residual_derivatives(Expansion& function, double scaling, int degree) const;

  Elimination elimination_;
  const ColumnPlan& plan_;
  bool restricted_;
  double dimension_;
  double constant_;
  int evaluations_ = 0;

  Vector ratios_;
  Reduced reduced_;
  Vector scale_;  ///< 1 / ratio for a random column that is swept, 1 for one that is not, and 0 for the rest.
  Vector swept_;  ///< 1 or 0 for each column.
  Vector pivots_;
  std::array<Square, 2> moved_;  ///< R' dM, for each eliminated term.
  std::vector<Entry> weights_;
  Matrix scratch_;
  Expansion determinant_;
  Expansion quadratic_;
  Expansion criterion_;
  Matrix information_;
};

}  // namespace holdfast::mixed
