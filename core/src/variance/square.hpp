#pragma once

// The likelihood spends its time on matrices of a few dozen rows, where a general library's set-up costs more than
// the arithmetic. These kernels work on pairs of doubles, and padding spares them every remainder loop.

#include <algorithm>
#include <span>
#include <vector>

#include "holdfast/types.hpp"
#include "support/simd.hpp"

namespace holdfast::mixed {

struct Entry {
  int position;
  double value;
};

/// A square matrix, stored by column and padded with zeros to a multiple of four.
class Square {
 public:
  Square() = default;
  explicit Square(int size)
      : size_(size), stride_((size + 3) & ~3), values_(static_cast<std::size_t>(stride_) * stride_) {}

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int stride() const { return stride_; }
  [[nodiscard]] double* column(int j) { return values_.data() + j * stride_; }
  [[nodiscard]] const double* column(int j) const { return values_.data() + j * stride_; }
  double& operator()(int i, int j) { return column(j)[i]; }
  double operator()(int i, int j) const { return column(j)[i]; }

  void clear() { std::fill_n(column(0), size_ * stride_, 0.0); }

  /// Copies the upper triangle to the lower.
  void mirror() {
    const int stride = stride_;
    double* values = column(0);
    for (int j = 1, size = size_; j < size; ++j) {
      for (int i = 0; i < j; ++i) values[i * stride + j] = values[j * stride + i];
    }
  }

  /// The symmetric sweep (Goodnight 1979) of the columns from `first` to before `end`, on the upper triangle.
  /// Sweeping a set S of M leaves -inv(M_SS), the coefficients inv(M_SS) M_SU, and the Schur complement of M_SS.
  /// Column j has `ridges[j]` added to its pivot, and `pivots[j]` gets that pivot as it was before.
  /// `scratch` holds `sweep_room` times `stride()` numbers.
  void sweep(int first, int end, const double* ridges, double* pivots, double* scratch);
  static constexpr int sweep_room = 8;

  /// Sweeps each column that is not a combination of earlier ones, and mirrors the result.
  /// A column counts as such when its pivot is at most its `negligible` value. Returns which were swept.
  std::vector<bool> sweep_independent(const Vector& negligible);

  /// Sets a column to a weighted sum of another matrix's columns.
  void combine(int j, const Square& other, std::span<const Entry> weights);

 private:
  int size_ = 0;
  int stride_ = 0;
  std::vector<double> values_;
};

using Pair = simd::Doubles;
using simd::store;

inline Pair load(const double* values) { return simd::load<Pair>(values); }

/// `count` is rounded up to an even number.
inline double dot(const double* a, const double* b, int count) {
  Pair sum{};
  for (int i = 0; i < count; i += 2) sum += load(a + i) * load(b + i);
  return sum[0] + sum[1];
}

}  // namespace holdfast::mixed
