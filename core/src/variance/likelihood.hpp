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
  void residualise(int swept);
  void differentiate_determinant();
  void differentiate_determinant_by_eliminated();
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
  Square residualiser_;  ///< Column j times `scale_[j]` combines W into the residual of its column j.
  Vector scale_;
  Vector swept_;  ///< 1 or 0 for each column.
  Indices swept_columns_;
  std::array<Square, 2> moved_;
  Matrix scratch_;
  Expansion determinant_;
  Expansion quadratic_;
  Expansion criterion_;
  Matrix information_;
};

}  // namespace holdfast::mixed
