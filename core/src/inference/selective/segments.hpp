#pragma once

#include <limits>
#include <vector>

namespace holdfast::selective {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

struct Segment {
  double low;
  double high;

  [[nodiscard]] bool empty() const { return !(low < high); }
  [[nodiscard]] bool holds(Segment part) const { return low <= part.low && part.high <= high; }
};

/// Disjoint, from the lowest up.
using Segments = std::vector<Segment>;

/// Where a t² + b t + c is negative, for a > 0.
[[nodiscard]] Segment where_negative(double a, double b, double c);

/// The union of the stretches of a line that have been ruled out.
class Exclusions {
 public:
  /// Returns whether that was news.
  bool add(Segment segment);

  /// Values of b for which a t² + b t + c is negative only where t is ruled out already, with this c or any larger.
  /// a is positive, and c is not negative.
  [[nodiscard]] Segment harmless_slopes(double a, double c) const;

  /// Rules out every t at which a t² + b t + c is positive.
  void add_where_positive(double a, double b, double c);

  [[nodiscard]] bool covers(Segment segment) const;

  /// What is left of the line, moved by `offset`, from `least` up.
  [[nodiscard]] Segments remainder(double offset, double least) const;

 private:
  Segments excluded_;
};

}  // namespace holdfast::selective
