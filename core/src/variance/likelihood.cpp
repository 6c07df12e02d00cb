// After the elimination, M is swept on the kept terms with 1 / ratio added to their diagonal, and on the fixed
// effects. That one pass leaves the determinant, y' P y, and every Z' P Z and Z' P y that the derivatives need.
// A term whose ratio is zero is simply not swept, so the boundary needs no special formulas.

#include "variance/likelihood.hpp"

#include <cmath>
#include <numbers>

namespace holdfast::mixed {

Likelihood::Likelihood(const Model& model, bool restricted)
    : elimination_(model),
      plan_(elimination_.plan()),
      restricted_(restricted),
      dimension_(model.samples() - (restricted ? model.fixed_count() : 0)),
      constant_(dimension_ * std::log(2 * std::numbers::pi)),
      ratios_(model.parameters()),
      reduced_(elimination_.workspace()),
      scale_(Vector::Zero(reduced_.products.stride())),
      swept_(scale_),
      pivots_(scale_),
      moved_(reduced_.slope),
      weights_(scale_.size()),
      scratch_(Matrix::Zero(scale_.size(), Square::sweep_room)),
      determinant_(model.parameters()),
      quadratic_(model.parameters()),
      criterion_(model.parameters()),
      information_(model.parameters(), model.parameters()) {
  if (!restricted) return;
  for (int j = 0; j < model.fixed_count(); ++j) constant_ += 2 * std::log(model.fixed.triangle(j, j));
}

bool Likelihood::evaluate(Vector& variances, bool rescale) {
  ++evaluations_;
  const Index last = variances.size() - 1;
  for (Index k = 0; k <= last; ++k) ratios_[k] = variances[k] / variances[last];
  elimination_.reduce(ratios_, reduced_);
  sweep_random();
  if (!restricted_) {
    mark_swept(plan_.start.back());
    differentiate_determinant();
  }
  if (!sweep_fixed()) return false;
  mark_swept(plan_.response);
  if (restricted_) differentiate_determinant();
  differentiate_quadratic();
  add_residual_derivatives(determinant_, dimension_, 0);
  add_residual_derivatives(quadratic_, -quadratic_.value, -1);

  const double residual = rescale ? quadratic_.value / dimension_ : variances[last];
  const double inverse = 1 / residual;
  criterion_.value = determinant_.value + dimension_ * std::log(residual) + quadratic_.value * inverse;
  for (Index k = 0; k <= last; ++k) {
    if (rescale) variances[k] = ratios_[k] * residual;
    criterion_.gradient[k] = inverse * (determinant_.gradient[k] + inverse * quadratic_.gradient[k]);
    for (Index l = 0; l <= last; ++l) {
      information_(l, k) = -inverse * inverse * determinant_.hessian(l, k);
      criterion_.hessian(l, k) = inverse * inverse * inverse * quadratic_.hessian(l, k) - information_(l, k);
    }
  }
  return std::isfinite(criterion_.value);
}

Vector Likelihood::fixed_coefficients() const {
  const int first = plan_.start.back();
  return Eigen::Map<const Vector>(reduced_.products.column(plan_.response) + first, plan_.response - first);
}

void Likelihood::sweep_random() {
  int unswept = 0;
  const auto sweep_to = [&](int end) {
    reduced_.products.sweep(unswept, end, scale_.data(), pivots_.data(), scratch_.data());
  };
  for (int k = 0; k < std::ssize(plan_.kept); ++k) {
    const double ratio = ratios_[plan_.kept[k]];
    const double scale = ratio > 0 ? 1 / ratio : 1;
    for (int j = plan_.start[k]; j < plan_.start[k + 1]; ++j) {
      scale_[j] = scale;
      swept_[j] = ratio > 0 ? 1 : 0;
    }
    if (ratio > 0) continue;
    sweep_to(plan_.start[k]);
    unswept = plan_.start[k + 1];
  }
  sweep_to(plan_.start.back());
  for (int k = 0; k < std::ssize(plan_.kept); ++k) {
    const double ratio = ratios_[plan_.kept[k]];
    if (ratio == 0) continue;
    for (int j = plan_.start[k]; j < plan_.start[k + 1]; ++j) reduced_.determinant.multiply(1 + ratio * pivots_[j]);
  }
}

bool Likelihood::sweep_fixed() {
  Square& m = reduced_.products;
  m.sweep(plan_.start.back(), plan_.response, scale_.data(), pivots_.data(), scratch_.data());
  for (int j = plan_.start.back(); j < plan_.response; ++j) {
    if (pivots_[j] <= 0) return false;
    reduced_.determinant.multiply(pivots_[j]);
  }
  // The feature's range is about 1.
  return m(plan_.response, plan_.response) > 1e-13 * dimension_;
}

void Likelihood::mark_swept(int end) {
  for (int j = plan_.start.back(); j < plan_.response; ++j) swept_[j] = j < end ? 1 : 0;
  reduced_.products.mirror();
}

// The slope by a kept term is tr(Z' P Z), and the curvature by two is minus the squared norm of Za' P Zb.
void Likelihood::differentiate_determinant() {
  const Square& m = reduced_.products;
  determinant_.value = reduced_.determinant.value();
  for (int b = 0; b < std::ssize(plan_.kept); ++b) {
    const int first = plan_.start[b];
    const int end = plan_.start[b + 1];
    const double scale = scale_[first];
    for (int a = 0; a <= b; ++a) {
      double squares = 0;
      for (int j = first; j < end; ++j) {
        const double* const part = m.column(j) + plan_.start[a];
        const int count = std::min(plan_.start[a + 1], j) - plan_.start[a];
        squares += dot(part, part, count & ~1) + (count % 2 == 1 ? part[count - 1] * part[count - 1] : 0);
      }
      const double scales = scale * scale_[plan_.start[a]];
      determinant_.hessian(plan_.kept[a], plan_.kept[b]) = determinant_.hessian(plan_.kept[b], plan_.kept[a]) =
          (a == b ? -2 : -1) * scales * scales * squares;
    }
    double trace = 0;
    double squares = 0;
    for (int j = first; j < end; ++j) {
      const double diagonal = scale * (scale * m(j, j) + swept_[j]);
      trace += diagonal;
      squares += diagonal * diagonal;
    }
    determinant_.gradient[plan_.kept[b]] = trace;
    determinant_.hessian(plan_.kept[b], plan_.kept[b]) -= squares;
  }
  differentiate_determinant_by_eliminated();
}

// With t = Z' P y, the slope by a kept term is -t't, and the curvature by two is 2 ta' Za' P Zb tb.
void Likelihood::differentiate_quadratic() {
  const Square& m = reduced_.products;
  const double* const response = m.column(plan_.response);
  const int random = plan_.start.back();
  double* const weights = scratch_.col(1).data();
  double* const pushed = scratch_.col(0).data();
  quadratic_.value = response[plan_.response];
  for (int j = 0; j < random; ++j) weights[j] = scale_[j] * scale_[j] * response[j];
  for (int b = 0; b < std::ssize(plan_.kept); ++b) {
    const int first = plan_.start[b];
    const int end = plan_.start[b + 1];
    double squares = 0;
    for (int j = first; j < end; ++j) squares += weights[j] * response[j];
    quadratic_.gradient[plan_.kept[b]] = -squares;
    for (int i = 0; i < end; i += 2) {
      Pair sum{};
      for (int j = first; j < end; ++j) sum += weights[j] * load(m.column(j) + i);
      store(pushed + i, sum);
    }
    for (int a = 0; a <= b; ++a) {
      double sum = a == b ? swept_[first] * scale_[first] * squares : 0;
      for (int i = plan_.start[a]; i < plan_.start[a + 1]; ++i) sum += weights[i] * pushed[i];
      quadratic_.hessian(plan_.kept[a], plan_.kept[b]) = quadratic_.hessian(plan_.kept[b], plan_.kept[a]) = 2 * sum;
    }
  }
  differentiate_quadratic_by_eliminated();
}

// Euler's identity: the variances times the gradient give `scaling`, and each slope is homogeneous of `degree` - 1.
void Likelihood::add_residual_derivatives(Expansion& function, double scaling, int degree) const {
  const Index last = ratios_.size() - 1;
  function.gradient[last] = scaling;
  for (Index k = 0; k < last; ++k) function.gradient[last] -= ratios_[k] * function.gradient[k];
  for (Index k = 0; k <= last; ++k) {
    double sum = (degree - 1) * function.gradient[k];
    for (Index l = 0; l < last; ++l) sum -= ratios_[l] * function.hessian(l, k);
    function.hessian(last, k) = function.hessian(k, last) = sum;
  }
}

}  // namespace holdfast::mixed
