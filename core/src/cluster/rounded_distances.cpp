#include "cluster/rounded_distances.hpp"

#include <algorithm>
#include <limits>

#include "holdfast/checkpoint.hpp"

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
    least = std::min(least, distances.col(j).head(j).minCoeff());
    largest = std::max(largest, distances.col(j).head(j).maxCoeff());
  }
  offset_ = largest - least <= 1e-9 * largest ? 0 : least;
  scale_ = largest > 0 ? top / (largest - offset_) : 0;

  Vector column = Vector::Zero(lines_in_row_ * line_width);
  const auto four = [&](int at) {
    const auto low = std::bit_cast<simd::Ints>(round(simd::load<simd::Doubles>(&column[at])));
    const auto high = std::bit_cast<simd::Ints>(round(simd::load<simd::Doubles>(&column[at + 2])));
    return __builtin_shufflevector(low, high, 0, 2, 4, 6);
  };
  for (Index sample = 0; sample < size; ++sample) {
    checkpoint(4.0 * size);
    column.head(size) = distances.col(sample);
    for (const Stripe stripe : stripes_) {
      Line* const lines = &lines_[sample * stride_ + stripe.shift];
      for (int first = stripe.first * line_width; first < stripe.end * line_width; first += 8) {
        lines[first / line_width].lanes[first % line_width / 8] =
            std::bit_cast<simd::Shorts>(four(first) | four(first + 4) << 16);
      }
    }
  }
}

}  // namespace holdfast
