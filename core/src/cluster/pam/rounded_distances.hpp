#pragma once

#include <array>
#include <bit>
#include <span>

#include "holdfast/types.hpp"
#include "support/prefetch.hpp"
#include "support/simd.hpp"

namespace holdfast {

/// A matrix of distances in whole units of 12 bits, each off by at most half a unit.
/// Eight fit a vector, and sixteen can be summed in a lane. It is stored in stripes of columns that each fit the cache.
class RoundedDistances {
 public:
  static constexpr int top = 4095;
  static constexpr int vectors = 4;
  static constexpr int line_width = 8 * vectors;

  /// Part of a row. Each vector holds its first four distances in the even lanes, so that a mask and a shift put sums
  /// back in order.
  struct alignas(64) Line {
    std::array<simd::Shorts, vectors> lanes;
  };

  explicit RoundedDistances(const Matrix& distances);

  /// The lines from `first` to before `end` of every row. Line l of a row is `row(sample)[shift + l]`.
  struct Stripe {
    int first;
    int end;
    Index shift;
  };

  [[nodiscard]] bool fits_cache() const { return stripes_.size() <= 2; }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int lines_in_row() const { return lines_in_row_; }
  [[nodiscard]] std::span<const Stripe> stripes() const { return stripes_; }
  [[nodiscard]] const Line* row(int sample) const { return &lines_[static_cast<std::size_t>(sample) * stride_]; }

  /// Main memory is faster at a stripe in its order than at rows here and there.
  void fetch(Stripe stripe) const {
    if (!fits_cache()) prefetch(row(0) + stripe.shift + stripe.first, static_cast<std::size_t>(size_) * stride_);
  }

  [[nodiscard]] simd::Longs round(simd::Doubles distances) const {
    const simd::Doubles units =
        simd::min(simd::max((distances - offset_) * scale_, simd::Doubles{}), simd::Doubles{} + top);
    // Adding 2^52 leaves the nearest whole number in the low bits.
    return std::bit_cast<simd::Longs>(units + 0x1p52) & top;
  }

 private:
  [[nodiscard]] Line line_of(const double* distances) const;

  int size_;
  int lines_in_row_;
  int stride_;  ///< A stripe's width. That of whole rows is odd, so that they do not evict each other.
  double offset_ = 0;
  double scale_ = 0;
  std::vector<Stripe> stripes_;
  std::vector<Line> lines_;
};

}  // namespace holdfast
