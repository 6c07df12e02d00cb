// The derivatives by the eliminated terms, which act through M.
//
// Column j of R combines W into the residual of its column j, up to `scale_[j]`. It is minus the swept rows of that
// column of the swept M, with 1 in row j if that is not swept. R is never formed.

#include <numeric>

#include "variance/likelihood.hpp"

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

/// The same for symmetric matrices, of which the first holds its upper triangle and zeros below.
double symmetric_trace(const Square& upper, const Square& whole, const double* mask) {
  Pair triangle{};
  double diagonal = 0;
  for (int j = 0; j < upper.size(); ++j) {
    if (mask[j] == 0) continue;
    const double* const left = upper.column(j);
    const double* const right = whole.column(j);
    for (int i = 0; i <= j; i += 2) triangle += load(mask + i) * load(left + i) * load(right + i);
    diagonal += left[j] * right[j];
  }
  return 2 * (triangle[0] + triangle[1]) - diagonal;
}

/// x' M x, for a symmetric M that holds its upper triangle and zeros below.
double quadratic_form(const Square& upper, const double* x) {
  double sum = 0;
  for (int j = 0; j < upper.size(); ++j) sum += x[j] * (2 * dot(upper.column(j), x, j + 1) - upper(j, j) * x[j]);
  return sum;
}

}  // namespace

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
      determinant_.hessian(term, plan_.eliminated[a]) = determinant_.hessian(plan_.eliminated[a], term) =
          reduced_.determinant_curvature[a + b] - symmetric_trace(reduced_.curvature[a + b], m, mask) -
          trace_of_product(moved_[a], moved, mask);
    }
  }
}

double Likelihood::slope_times(int b, int column, const double* v) const {
  const double* const slope = reduced_.slope[b].column(0);
  double sum = 0;
  for (const auto [row, position] : elimination_.links(column)) sum += slope[position] * v[row];
  return sum;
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
  // The sweep has used the padding, which `dot` reads.
  scratch_.block(size, 2, m.stride() - size, 4).setZero();
  for (int b = 0; b < std::ssize(plan_.eliminated); ++b) {
    const int term = plan_.eliminated[b];
    double* const pull = scratch_.col(2 + b).data();
    for (int j = 0; j < size; ++j) {
      pull[j] = restricted_ ? moved_[b](plan_.response, j) : slope_times(b, j, v);
      swept_pull[j] = swept_[j] * pull[j];
    }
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

}  // namespace holdfast::mixed
