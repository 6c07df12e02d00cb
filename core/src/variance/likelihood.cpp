// After the elimination, M is swept on the kept terms with 1 / ratio added to their diagonal, and on the fixed
// effects. That one pass leaves the determinant, y' P y, and every Z' P Z and Z' P y that the derivatives need.
// A term whose ratio is zero is simply not swept, so the boundary needs no special formulas.
//
// Column j of R combines W into the residual of its column j, up to `scale_[j]`. It is minus the swept rows of that
// column of the swept M, with 1 in row j if that is not swept. R is never formed.

#include "variance/likelihood.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

namespace holdfast::mixed {
namespace {

/// The sum of a(i, j) * b(j, i) over the rows and columns in which `mask` is 1.
double trace_of_product(const Square& a, const Square& b, const double* mask) {
  const int size = a.size();
  const int stride = a.stride();
  Pair sum{};
  for (int j = 0; j < size; j += 2) {
    if (mask[j] + mask[j + 1] == 0) continue;
    const double* const column = a.column(j);
    const double* const row = b.column(0) + j;
    Pair left{};
    Pair right{};
    for (int i = 0; i < size; i += 2) {
      const Pair upper = load(row + i * stride);
      const Pair lower = load(row + (i + 1) * stride);
      left += load(mask + i) * load(column + i) * Pair{upper[0], lower[0]};
      right += load(mask + i) * load(column + stride + i) * Pair{upper[1], lower[1]};
    }
    sum += mask[j] * left + mask[j + 1] * right;
  }
  return sum[0] + sum[1];
}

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

// Most pairs of columns share no eliminated level, so dM is sparse.
void Likelihood::move_by_slope(int b) {
  const double* const slope = reduced_.slope[b].column(0);
  const double* const mask = swept_.data();
  Entry* const weights = weights_.data();
  Square& moved = moved_[b];
  for (int j = 0; j < moved.size(); ++j) {
    const auto links = elimination_.links(j);
    std::size_t swept = 0;
    for (const auto [row, position] : links) {
      if (mask[row] != 0) weights[swept++] = {row, -slope[position]};
    }
    moved.combine(j, reduced_.products, {weights, swept});
    // Most often only the response, which is last, is not swept.
    double* const target = moved.column(j);
    for (const auto* link = links.data() + links.size(); swept < links.size();) {
      if (mask[(--link)->row] != 0) continue;
      target[link->row] += slope[link->position];
      ++swept;
    }
  }
}

// With K the inverse on the swept columns: d log det = tr(K dM), and dK = -K dM K.
void Likelihood::differentiate_determinant_by_eliminated() {
  const Square& m = reduced_.products;
  const int size = m.size();
  const double* const mask = swept_.data();
  double* const diagonal = scratch_.col(0).data();  // Of R' dM R.
  for (int b = 0; b < std::ssize(plan_.eliminated); ++b) {
    const int term = plan_.eliminated[b];
    move_by_slope(b);
    const Square& moved = moved_[b];
    double trace = reduced_.determinant_slope[b];
    for (int j = 0; j < size; ++j) {
      trace += mask[j] * moved(j, j);
      diagonal[j] = (1 - mask[j]) * moved(j, j);
    }
    determinant_.gradient[term] = trace;
    for (int j = 0; j < size; ++j) {
      if (mask[j] == 0) continue;
      const double* const own = m.column(j);
      const double* const other = moved.column(j);
      for (int i = 0; i < plan_.start.back(); i += 2)
        store(diagonal + i, load(diagonal + i) - load(own + i) * load(other + i));
    }
    for (int k = 0; k < std::ssize(plan_.kept); ++k) {
      const double sum = std::accumulate(diagonal + plan_.start[k], diagonal + plan_.start[k + 1], 0.0);
      determinant_.hessian(term, plan_.kept[k]) = determinant_.hessian(plan_.kept[k], term) =
          sum * scale_[plan_.start[k]] * scale_[plan_.start[k]];
    }
    for (int a = 0; a <= b; ++a) {
      const Square& curvature = reduced_.curvature[a + b];
      Pair upper{};
      double sum = reduced_.determinant_curvature[a + b];
      for (int j = 0; j < size; ++j) {
        if (mask[j] == 0) continue;
        const double* const own = m.column(j);
        const double* const bend = curvature.column(j);
        for (int i = 0; i <= j; i += 2) upper += load(mask + i) * load(bend + i) * load(own + i);
        sum += bend[j] * own[j];
      }
      determinant_.hessian(term, plan_.eliminated[a]) = determinant_.hessian(plan_.eliminated[a], term) =
          sum - 2 * (upper[0] + upper[1]) - trace_of_product(moved_[a], moved, mask);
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
  const Square& m = reduced_.products;
  const int size = m.size();
  const double* const weights = scratch_.col(1).data();
  double* const shift = scratch_.col(4).data();
  double* const swept_pull = scratch_.col(5).data();
  double* const v = scratch_.col(6).data();
  for (int j = 0; j < m.stride(); ++j) v[j] = -swept_[j] * m(j, plan_.response);
  v[plan_.response] = 1;
  if (size % 2 == 1) shift[size] = swept_pull[size] = 0;
  for (int b = 0; b < std::ssize(plan_.eliminated); ++b) {
    const int term = plan_.eliminated[b];
    const double* const slope = reduced_.slope[b].column(0);
    double* const pull = scratch_.col(2 + b).data();
    for (int j = 0; j < size; ++j) {
      double sum = restricted_ ? moved_[b](plan_.response, j) : 0;
      if (!restricted_) {
        for (const auto [row, position] : elimination_.links(j)) sum += slope[position] * v[row];
      }
      pull[j] = sum;
      swept_pull[j] = swept_[j] * sum;
    }
    if (size % 2 == 1) pull[size] = 0;
    for (int j = 0; j < size; ++j) shift[j] = pull[j] - swept_pull[j] - dot(m.column(j), swept_pull, size);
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
