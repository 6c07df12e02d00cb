#pragma once

#include <array>
#include <bit>
#include <span>

#include "holdfast/types.hpp"
#include "support/simd.hpp"

namespace holdfast {

/// Approximate costs of every move that PAM could make, from distances rounded to 12 bits.
///
/// Eight of those fit a vector and sixteen can be summed in a lane, which makes a pass four times as fast as in
/// doubles. Each rounding is off by at most half a unit, so the caller knows which few moves to score exactly.
class SwapScreen {
 public:
  /// A sample, with the rounded distances to its nearest and its second nearest medoid.
  struct Term {
    std::int32_t sample;
    std::int16_t nearest;
    std::int16_t second;
  };

  explicit SwapScreen(const Matrix& distances);

  /// The length that `score` needs of its outputs.
  [[nodiscard]] int padded_size() const { return panels_ * panel_width; }

  [[nodiscard]] simd::Longs round(simd::Doubles distances) const {
    const simd::Doubles units =
        simd::min(simd::max((distances - offset_) * scale_, simd::Doubles{}), simd::Doubles{} + top);
    // Adding 2^52 leaves the nearest whole number in the low bits.
    return std::bit_cast<simd::Longs>(units + 0x1p52) & top;
  }

  /// For every sample, the total cost if it were added as a medoid, and if it replaced the medoid that suits it best
  /// (FastPAM1, Schubert and Rousseeuw 2021). `terms` are sorted by cluster, and cluster c ends at `ends[c]`.
  void score(std::span<const Term> terms, std::span<const int> ends, std::span<int> added,
             std::span<int> swapped) const;

 private:
  static constexpr int top = 4095;
  static constexpr int vectors = 4;
  static constexpr int panel_width = 8 * vectors;

  /// One sample's distances to the candidates of one panel.
  struct alignas(64) Line {
    std::array<simd::Shorts, vectors> lanes;
  };

  template <bool Prefetch>
  void score_panels(std::span<const Term> terms, std::span<const int> ends, std::span<int> added,
                    std::span<int> swapped) const;

  int size_;
  int panels_;
  double offset_ = 0;
  double scale_ = 0;
  std::vector<Line> lines_;
};

}  // namespace holdfast
