#include "inference/selective/segments.hpp"

#include <algorithm>
#include <cmath>

namespace holdfast::selective {

Segment where_negative(double a, double b, double c) {
  const double discriminant = b * b - 4 * a * c;
  if (discriminant <= 0) return {0, 0};
  // This form subtracts no two numbers that are nearly equal.
  const double larger = -(b + std::copysign(std::sqrt(discriminant), b)) / 2;
  return {std::min(larger / a, c / larger), std::max(larger / a, c / larger)};
}

bool Exclusions::add(Segment segment) {
  if (segment.empty() || covers(segment)) return false;
  const auto first = std::ranges::lower_bound(excluded_, segment.low, {}, &Segment::high);
  auto last = first;
  for (; last != excluded_.end() && last->low <= segment.high; ++last) {
    segment = {std::min(segment.low, last->low), std::max(segment.high, last->high)};
  }
  excluded_.insert(excluded_.erase(first, last), segment);
  return true;
}

// Above zero, t is spared while -b ≤ a t + c / t. That bound is least at √(c / a), or else at an end of the stretch
// around it that is ruled out already.
Segment Exclusions::harmless_slopes(double a, double c) const {
  const double turn = std::sqrt(c / a);
  const auto steepest = [&](double near, double far) {
    return std::min(near > 0 ? a * near + c / near : infinity, a * far + c / far);
  };
  Segment harmless{-2 * a * turn, 2 * a * turn};
  for (const auto [low, high] : excluded_) {
    if (low < turn && turn < high) harmless.low = -steepest(low, high);
    if (low < -turn && -turn < high) harmless.high = steepest(-high, -low);
  }
  return harmless;
}

void Exclusions::add_where_positive(double a, double b, double c) {
  if (a < 0) {
    add(where_negative(-a, -b, -c));
  } else if (a > 0) {
    const Segment allowed = where_negative(a, b, c);
    add({-infinity, allowed.low});
    add({allowed.high, infinity});
  } else if (b != 0) {
    add(b > 0 ? Segment{-c / b, infinity} : Segment{-infinity, -c / b});
  }
}

bool Exclusions::covers(Segment segment) const {
  for (const Segment& known : excluded_) {
    if (known.high >= segment.high) return known.low <= segment.low;
  }
  return false;
}

Segments Exclusions::remainder(double offset, double least) const {
  Segments left;
  double from = least;
  for (const Segment& gap : excluded_) {
    if (from < gap.low + offset) left.push_back({from, gap.low + offset});
    from = std::max(from, gap.high + offset);
  }
  if (from < infinity) left.push_back({from, infinity});
  return left;
}

}  // namespace holdfast::selective
