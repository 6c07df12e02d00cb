#pragma once

#include <array>
#include <limits>
#include <vector>

#include "support/simd.hpp"

namespace holdfast::selective {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

struct Segment {
  double low;
  double high;

  [[nodiscard]] bool empty() const { return !(low < high); }
};

/// Disjoint, from the lowest up.
using Segments = std::vector<Segment>;

/// Where a t² + b t + c is negative, for a > 0.
[[nodiscard]] Segment where_negative(double a, double b, double c);

/// The union of the stretches of a line that have been ruled out.
class Exclusions {
 public:
  void add(Segment segment);

  /// Rules out every t at which a t² + b t + c is negative, for a > 0 and two b and c. Nearly always that adds nothing
  /// to the stretch that was last hit on the same side of zero, which shows without a root being taken.
  void add_where_negative(double a, simd::Doubles b, simd::Doubles c) {
    using simd::Doubles;
    const Doubles low = b > 0 ? Doubles{} + last_hit_[0].low : Doubles{} + last_hit_[1].low;
    const Doubles high = b > 0 ? Doubles{} + last_hit_[0].high : Doubles{} + last_hit_[1].high;
    const Doubles at_ends = simd::min((a * low + b) * low, (a * high + b) * high) + c;
    const Doubles turning_inside = simd::min(-(2 * a * low + b), 2 * a * high + b);
    if (!simd::any(std::bit_cast<simd::Ints>((b * b > 4 * a * c) & (simd::min(at_ends, turning_inside) < 0)))) return;
    for (const int lane : {0, 1}) add_and_note(where_negative(a, b[lane], c[lane]), b[lane]);
  }

  /// Rules out every t at which a t² + b t + c is positive.
  void add_where_positive(double a, double b, double c);

  [[nodiscard]] bool covers(Segment segment) const;

  /// What is left of the line, moved by `offset`, from `least` up.
  [[nodiscard]] Segments remainder(double offset, double least) const;

 private:
  void add_and_note(Segment segment, double slope);

  Segments excluded_;
  std::array<Segment, 2> last_hit_{};  ///< Below zero, and above.
};

}  // namespace holdfast::selective
