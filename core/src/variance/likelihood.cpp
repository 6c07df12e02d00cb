// After the elimination, M is swept on the kept terms with 1 / ratio added to their diagonal, and on the fixed
// effects. That one pass leaves the determinant, y' P y, and every Z' P Z and Z' P y that the derivatives need.
// A term whose ratio is zero is simply not swept, so the boundary needs no special formulas.

#include "variance/likelihood.hpp"

#include <cmath>
#include <numbers>

namespace holdfast::mixed {
namespace {

/// x' M x, for a symmetric M that holds its upper triangle and zeros below.
double quadratic_form(const Square& upper, const double* x) {
  double sum = 0;
  for (int j = 0; j < upper.size(); ++j) sum += x[j] * (2 * dot(upper.column(j), x, j + 1) - upper(j, j) * x[j]);
  return sum;
}

}  // namespace

Likelihood::Likelihood(const Model& model, bool restricted)
    : elimination_(model),
      plan_(elimination_.plan()),
      restricted_(restricted),
      dimension_(model.samples() - (restricted ? model.fixed_count() : 0)),
      constant_(dimension_ * std::log(2 * std::numbers::pi)),
      ratios_(model.parameters()),
      reduced_(elimination_.workspace()),
      residualiser_(reduced_.products),
      scale_(Vector::Zero(residualiser_.stride())),
      swept_(scale_),
      moved_(reduced_.slope),
      scratch_(Matrix::Zero(residualiser_.stride(), 5)),
      determinant_(model.parameters()),
      quadratic_(model.parameters()),
      criterion_(model.parameters()),
      information_(model.parameters(), model.parameters()) {
  swept_columns_.reserve(plan_.response);
  if (!restricted) return;
  for (int j = 0; j < model.fixed_count(); ++j) constant_ += 2 * std::log(model.fixed.triangle(j, j));
}

bool Likelihood::evaluate(Vector& variances, bool rescale) {
  ++evaluations_;
  const Index last = variances.size() - 1;
  for (Index k = 0; k <= last; ++k) ratios_[k] = variances[k] / variances[last];
  elimination_.reduce(ratios_, reduced_);
  for (Square& slope : reduced_.slope) slope.mirror();
  sweep_random();
  if (!restricted_) {
    residualise(plan_.start.back());
    differentiate_determinant();
  }
  if (!sweep_fixed()) return false;
  residualise(plan_.response);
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
  Square& m = reduced_.products;
  for (int k = 0; k < std::ssize(plan_.kept); ++k) {
    const double ratio = ratios_[plan_.kept[k]];
    const double scale = ratio > 0 ? 1 / ratio : 1;
    for (int j = plan_.start[k]; j < plan_.start[k + 1]; ++j) {
      scale_[j] = scale;
      swept_[j] = ratio > 0 ? 1 : 0;
      if (ratio == 0) continue;
      reduced_.determinant.multiply(1 + ratio * m(j, j));
      m.sweep(j, m(j, j) + scale, scratch_.data());
    }
  }
}

bool Likelihood::sweep_fixed() {
  Square& m = reduced_.products;
  for (int j = plan_.start.back(); j < plan_.response; ++j) {
    if (m(j, j) <= 0) return false;
    reduced_.determinant.multiply(m(j, j));
    m.sweep(j, m(j, j), scratch_.data());
  }
  // The feature's range is about 1.
  return m(plan_.response, plan_.response) > 1e-13 * dimension_;
}

void Likelihood::residualise(int swept) {
  for (int j = plan_.start.back(); j < plan_.response; ++j) swept_[j] = j < swept ? 1 : 0;
  reduced_.products.mirror();
  swept_columns_.clear();
  const int size = residualiser_.size();
  const double* const mask = swept_.data();
  for (int j = 0; j < size; ++j) {
    const double* const source = reduced_.products.column(j);
    double* const target = residualiser_.column(j);
    for (int i = 0; i < size; i += 2) store(target + i, -load(mask + i) * load(source + i));
    if (mask[j] == 0) {
      target[j] = 1;
    } else {
      swept_columns_.push_back(j);
    }
  }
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
        const double* const column = m.column(j);
        for (int i = plan_.start[a], stop = std::min(plan_.start[a + 1], j); i < stop; ++i)
          squares += column[i] * column[i];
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

// With K the inverse on the swept columns: d log det = tr(K dM), and dK = -K dM K.
void Likelihood::differentiate_determinant_by_eliminated() {
  const int size = residualiser_.size();
  const double* const mask = swept_.data();
  for (int b = 0; b < std::ssize(plan_.eliminated); ++b) {
    const int term = plan_.eliminated[b];
    Square& moved = moved_[b];
    moved.set_product(reduced_.slope[b], residualiser_, swept_columns_);
    for (int j = 0; j < size; ++j) {
      if (mask[j] != 0) continue;
      const double* const own = reduced_.slope[b].column(j);
      for (int i = 0; i < size; i += 2) store(moved.column(j) + i, load(moved.column(j) + i) + load(own + i));
    }
    double trace = reduced_.determinant_slope[b];
    for (const int j : swept_columns_) trace += moved(j, j);
    determinant_.gradient[term] = trace;

    for (int k = 0; k < std::ssize(plan_.kept); ++k) {
      double sum = 0;
      for (int j = plan_.start[k]; j < plan_.start[k + 1]; ++j)
        sum += dot(residualiser_.column(j), moved.column(j), size);
      determinant_.hessian(term, plan_.kept[k]) = determinant_.hessian(plan_.kept[k], term) =
          sum * scale_[plan_.start[k]] * scale_[plan_.start[k]];
    }
    for (int a = 0; a <= b; ++a) {
      const Square& curvature = reduced_.curvature[a + b];
      const int stride = moved.stride();
      Pair crossed{};
      double sum = reduced_.determinant_curvature[a + b];
      for (const int j : swept_columns_) {
        sum += 2 * dot(curvature.column(j), residualiser_.column(j), j + 1) - curvature(j, j) * residualiser_(j, j);
        const double* const column = moved_[a].column(j);
        const double* const row = moved.column(0) + j;
        for (int i = 0; i < size; i += 2) {
          crossed += load(mask + i) * load(column + i) * Pair{row[i * stride], row[(i + 1) * stride]};
        }
      }
      determinant_.hessian(term, plan_.eliminated[a]) = determinant_.hessian(plan_.eliminated[a], term) =
          sum - crossed[0] - crossed[1];
    }
  }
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

// y' P y = v' M v at the v that minimises it, so its slope is v' dM v, and v moves by -K dM v.
void Likelihood::differentiate_quadratic_by_eliminated() {
  const int size = residualiser_.size();
  const double* const v = residualiser_.column(plan_.response);
  const double* const weights = scratch_.col(1).data();
  for (int b = 0; b < std::ssize(plan_.eliminated); ++b) {
    const int term = plan_.eliminated[b];
    double* const pull = scratch_.col(2 + b).data();
    double* const shift = scratch_.col(4).data();
    for (int j = 0; j < size; ++j) {
      pull[j] = restricted_ ? moved_[b](j, plan_.response) : dot(reduced_.slope[b].column(j), v, size);
    }
    for (int j = 0; j < size; ++j) shift[j] = dot(residualiser_.column(j), pull, size);
    quadratic_.gradient[term] = shift[plan_.response];
    for (int k = 0; k < std::ssize(plan_.kept); ++k) {
      double sum = 0;
      for (int j = plan_.start[k]; j < plan_.start[k + 1]; ++j) sum += weights[j] * shift[j];
      quadratic_.hessian(term, plan_.kept[k]) = quadratic_.hessian(plan_.kept[k], term) = -2 * sum;
    }
    for (int j = 0; j < size; ++j) shift[j] *= swept_[j];
    for (int a = 0; a <= b; ++a) {
      quadratic_.hessian(term, plan_.eliminated[a]) = quadratic_.hessian(plan_.eliminated[a], term) =
          quadratic_form(reduced_.curvature[a + b], v) - 2 * dot(scratch_.col(2 + a).data(), shift, size);
    }
  }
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
