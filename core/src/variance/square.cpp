#include "variance/square.hpp"

#include <array>

namespace holdfast::mixed {

namespace {

/// Sweeps a panel of whole columns among themselves. Each is also kept in `taken`, as it was when its turn came, with
/// the inverse of its pivot.
template <int Width>
std::array<double, Width> sweep_within(double* panel, int stride, int first, const double* ridges, double* pivots,
                                       double* taken) {
  std::array<double, Width> inverses{};
#pragma GCC unroll 4
  for (int t = 0; t < Width; ++t) {
    const int j = first + t;
    const double* const own = panel + t * stride;
    pivots[j] = own[j];
    const double inverse = inverses[t] = 1 / (own[j] + ridges[j]);
    std::array<double, Width> across{};
    for (int u = 0; u < Width; ++u) across[u] = own[first + u] * inverse;
    for (int i = 0; i < stride; i += 2) {
      const Pair part = load(own + i);
      store(taken + Width * i + 2 * t, part);
      for (int u = 0; u < Width; ++u) {
        double* const target = panel + u * stride + i;
        store(target, u == t ? part * inverse : load(target) - across[u] * part);
      }
    }
    for (int u = 0; u < Width; ++u) panel[u * stride + j] = u == t ? -inverse : across[u];
  }
  return inverses;
}

/// Takes the panel's outer products from the upper triangle. In `taken`, the columns alternate pair by pair.
template <int Width>
void subtract_products(double* values, int size, int stride, const double* taken,
                       const std::array<double, Width>& inverses) {
  for (int k = 0; k < size; k += 2) {
    std::array<Pair, Width> left_factors{};
    std::array<Pair, Width> right_factors{};
    simd::Longs any{};
    for (int t = 0; t < Width; ++t) {
      const Pair factors = load(taken + Width * k + 2 * t) * inverses[t];
      left_factors[t] = Pair{factors[0], factors[0]};
      right_factors[t] = Pair{factors[1], factors[1]};
      any |= factors != 0;
    }
    // The levels of one term are unrelated while the eliminated variances are zero, as they are in their tests.
    if ((any[0] | any[1]) == 0) continue;
    double* const left = values + k * stride;
    double* const right = left + stride;
    for (int i = 0; i <= k; i += 2) {
      Pair left_part = load(left + i);
      Pair right_part = load(right + i);
      for (int t = 0; t < Width; ++t) {
        const Pair part = load(taken + Width * i + 2 * t);
        left_part -= left_factors[t] * part;
        right_part -= right_factors[t] * part;
      }
      store(left + i, left_part);
      store(right + i, right_part);
    }
  }
}

/// Sweeps `Width` columns in one pass over the matrix.
template <int Width>
void sweep_panel(Square& matrix, int first, const double* ridges, double* pivots, double* panel) {
  const int size = matrix.size();
  const int stride = matrix.stride();
  double* const values = matrix.column(0);
  double* const taken = panel + Width * stride;
  for (int t = 0; t < Width; ++t) {
    const int j = first + t;
    for (int i = 0; i < j; i += 2) store(panel + t * stride + i, load(values + j * stride + i));
    for (int i = j; i < stride; ++i) panel[t * stride + i] = values[i * stride + j];
  }
  const auto inverses = sweep_within<Width>(panel, stride, first, ridges, pivots, taken);
  subtract_products<Width>(values, size, stride, taken, inverses);
  for (int t = 0; t < Width; ++t) {
    const int j = first + t;
    for (int i = 0; i < j; i += 2) store(values + j * stride + i, load(panel + t * stride + i));
    for (int i = j; i < size; ++i) values[i * stride + j] = panel[t * stride + i];
  }
}

/// Sums `Pairs` pairs of rows at once, in registers.
template <int Pairs>
void combine_rows(const double* source, int stride, std::span<const Entry> weights, double* target) {
  std::array<Pair, Pairs> sums{};
  for (const auto [column, weight] : weights) {
    const double* const part = source + column * stride;
    for (int p = 0; p < Pairs; ++p) sums[p] += weight * load(part + 2 * p);
  }
  for (int p = 0; p < Pairs; ++p) store(target + 2 * p, sums[p]);
}

}  // namespace

void Square::sweep(int first, int end, const double* ridges, double* pivots, double* scratch) {
  for (; first + 4 <= end; first += 4) sweep_panel<4>(*this, first, ridges, pivots, scratch);
  for (; first < end; ++first) sweep_panel<1>(*this, first, ridges, pivots, scratch);
}

std::vector<bool> Square::sweep_independent(const Vector& negligible) {
  std::vector<bool> swept(size_);
  const std::vector<double> ridges(size_);
  std::vector<double> pivots(size_);
  std::vector<double> scratch(sweep_room * stride_);
  for (int j = 0; j < negligible.size(); ++j) {
    swept[j] = (*this)(j, j) > negligible[j];
    if (swept[j]) sweep(j, j + 1, ridges.data(), pivots.data(), scratch.data());
  }
  mirror();
  return swept;
}

void Square::combine(int j, const Square& other, std::span<const Entry> weights) {
  const int stride = stride_;
  const double* const source = other.column(0);
  double* const target = column(j);
  int i = 0;
  for (; i + 16 <= stride; i += 16) combine_rows<8>(source + i, stride, weights, target + i);
  if (stride - i == 12) combine_rows<6>(source + i, stride, weights, target + i);
  if (stride - i == 8) combine_rows<4>(source + i, stride, weights, target + i);
  if (stride - i == 4) combine_rows<2>(source + i, stride, weights, target + i);
}

}  // namespace holdfast::mixed
