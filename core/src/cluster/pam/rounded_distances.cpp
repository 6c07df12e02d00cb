#include "cluster/pam/rounded_distances.hpp"

#include <algorithm>
#include <limits>

#include "holdfast/checkpoint.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// Leaves room in the second-level cache for what is summed from it.
constexpr int lines_in_stripe = (640 << 10) / sizeof(RoundedDistances::Line);

}  // namespace

RoundedDistances::RoundedDistances(const Matrix& distances)
    : size_(static_cast<int>(distances.rows())),
      lines_in_row_((size_ + line_width - 1) / line_width),
      stride_(std::min(lines_in_row_ | 1, std::max(lines_in_stripe / size_, 1))) {
  for (int first = 0; first < lines_in_row_; first += stride_) {
    stripes_.push_back({first, std::min(first + stride_, lines_in_row_), static_cast<Index>(first) * (size_ - 1)});
  }
  lines_.resize(stripes_.size() * size_ * stride_);

  // Taking a constant off every distance between two samples changes no choice of PAM, and in many dimensions, where
  // distances crowd together, it leaves far more bits for their differences.
  const Index size = distances.rows();
  double largest = 0;
  double least = std::numeric_limits<double>::infinity();
  for (Index j = 1; j < size; ++j) {
    const Extent extent = extent_of(distances.col(j).head(j));
    least = std::min(least, extent.low);
    largest = std::max(largest, extent.high);
  }
  offset_ = largest - least <= 1e-9 * largest ? 0 : least;
  scale_ = largest > 0 ? top / (largest - offset_) : 0;

  for (int sample = 0; sample < size_; ++sample) {
    checkpoint(4.0 * size_);
    const double* const column = distances.col(sample).data();
    const int whole = size_ / line_width;
    std::array<double, line_width> rest{};
    std::copy(column + whole * line_width, column + size_, rest.begin());
    for (const Stripe stripe : stripes_) {
      Line* const lines = &lines_[sample * stride_ + stripe.shift];
      for (int line = stripe.first; line < stripe.end; ++line) {
        lines[line] = line_of(line < whole ? column + line * line_width : rest.data());
      }
    }
  }
}

RoundedDistances::Line RoundedDistances::line_of(const double* distances) const {
  const auto four = [&](int at) {
    const auto low = std::bit_cast<simd::Ints>(round(simd::load<simd::Doubles>(distances + at)));
    const auto high = std::bit_cast<simd::Ints>(round(simd::load<simd::Doubles>(distances + at + 2)));
    return __builtin_shufflevector(low, high, 0, 2, 4, 6);
  };
  Line line{};
  for (int v = 0; v < vectors; ++v) line.lanes[v] = std::bit_cast<simd::Shorts>(four(8 * v) | four(8 * v + 4) << 16);
  return line;
}

}  // namespace holdfast
