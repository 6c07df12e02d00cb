#include "variance/square.hpp"

#include <array>

namespace holdfast::mixed {

void Square::sweep(int j, double pivot, double* scratch) {
  const int size = size_;
  const int stride = stride_;
  double* const values = column(0);
  double* const own = column(j);
  for (int i = 0; i < j; ++i) scratch[i] = own[i];
  for (int i = j; i < stride; ++i) scratch[i] = values[i * stride + j];
  const double inverse = 1 / pivot;
  for (int k = 0; k < size; k += 2) {
    const double left_factor = scratch[k] * inverse;
    const double right_factor = scratch[k + 1] * inverse;
    double* const left = values + k * stride;
    double* const right = left + stride;
    for (int i = 0; i <= k; i += 2) {
      const Pair part = load(scratch + i);
      store(left + i, load(left + i) - left_factor * part);
      store(right + i, load(right + i) - right_factor * part);
    }
  }
  for (int i = 0; i < j; ++i) own[i] = scratch[i] * inverse;
  for (int i = j + 1; i < size; ++i) values[i * stride + j] = scratch[i] * inverse;
  own[j] = -inverse;
}

std::vector<bool> Square::sweep_independent(const Vector& negligible) {
  std::vector<bool> swept(size_);
  std::vector<double> scratch(stride_);
  for (int j = 0; j < negligible.size(); ++j) {
    swept[j] = (*this)(j, j) > negligible[j];
    if (swept[j]) sweep(j, (*this)(j, j), scratch.data());
  }
  mirror();
  return swept;
}

void Square::set_product(const Square& a, const Square& b, std::span<const int> rows) {
  const int size = size_;
  const int stride = stride_;
  const double* const left = a.column(0);
  for (int j = 0; j < size; j += 4) {
    const double* const right = b.column(j);
    double* const target = column(j);
    for (int i = 0; i < size; i += 4) {
      std::array<Pair, 4> top{};
      std::array<Pair, 4> bottom{};
      for (const int k : rows) {
        const Pair upper = load(left + k * stride + i);
        const Pair lower = load(left + k * stride + i + 2);
        for (int c = 0; c < 4; ++c) {
          top[c] += upper * right[c * stride + k];
          bottom[c] += lower * right[c * stride + k];
        }
      }
      for (int c = 0; c < 4; ++c) {
        store(target + c * stride + i, top[c]);
        store(target + c * stride + i + 2, bottom[c]);
      }
    }
  }
}

}  // namespace holdfast::mixed
