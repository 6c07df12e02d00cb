#include "inference/selective/tails.hpp"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <numbers>

#include "support/math_errors.hpp"
#include "support/statistics.hpp"

namespace holdfast::selective {
namespace {

double log_sum(double x, double y) {
  const auto [small, large] = std::minmax(x, y);
  return small == -infinity ? large : large + std::log1p(std::exp(small - large));
}

double log_difference(double large, double small) {
  return small < large ? large + std::log(-std::expm1(small - large)) : -infinity;
}

/// The log of 1 + r(1) + r(1) r(2) + ..., for terms that shrink.
template <class Ratio>
double log_series(Ratio ratio) {
  double sum = 1;
  double term = 1;
  for (int i = 1; std::abs(term) > 1e-17; ++i) sum += term *= ratio(i);
  return std::log(sum);
}

struct Normal {
  double centre;

  [[nodiscard]] static double log_tail(double z) {
    if (z < 30) return std::log(normal_cdf(-z));
    return -z * z / 2 - std::log(z * std::sqrt(2 * std::numbers::pi)) +
           log_series([z](int i) { return (1 - 2 * i) / (z * z); });
  }
  [[nodiscard]] double log_above(double x) const { return log_tail(x - centre); }
  [[nodiscard]] double log_below(double x) const { return log_tail(centre - x); }
};

struct Chi {
  double shape;  ///< Half the degrees of freedom.
  double centre = std::sqrt(2 * shape);

  [[nodiscard]] double log_tail(double chi, bool upper) const {
    const double x = chi * chi / 2;
    if (x == 0 || x == infinity) return (x == 0) == upper ? 0 : -infinity;
    const double log_prefix = shape * std::log(x) - x - boost::math::lgamma(shape);
    if (log_prefix > -600) return std::log(upper ? boost::math::gamma_q(shape, x) : boost::math::gamma_p(shape, x));
    if (upper != (x > shape)) return 0;
    if (upper) return log_prefix - std::log(x) + log_series([&](int i) { return (shape - i) / x; });
    return log_prefix - std::log(shape) + log_series([&](int i) { return x / (shape + i); });
  }
  [[nodiscard]] double log_above(double x) const { return log_tail(x, true); }
  [[nodiscard]] double log_below(double x) const { return log_tail(x, false); }
};

/// The log probability of the part of a set that lies in a window.
template <class Distribution>
double log_mass(const Distribution& distribution, const Segments& set, Segment window) {
  double total = -infinity;
  for (const Segment& whole : set) {
    const Segment part{std::max(whole.low, window.low), std::min(whole.high, window.high)};
    if (part.empty()) continue;
    // The smaller tails keep their digits.
    total = log_sum(total, part.low > distribution.centre
                               ? log_difference(distribution.log_above(part.low), distribution.log_above(part.high))
                               : log_difference(distribution.log_below(part.high), distribution.log_below(part.low)));
  }
  return total;
}

Maybe share_of_first(double log_first, double log_second) {
  return if_finite(std::exp(log_first - log_sum(log_first, log_second)));
}

/// The mean at which the odds of exceeding the statistic reach a target. They rise with the mean.
Maybe mean_with_odds(const Segments& set, double statistic, double log_odds) {
  // Further out, the logs of neighbouring tails share all their digits.
  constexpr double farthest = 1e5;
  const auto excess = [&](double mean) {
    const Normal normal{mean};
    return log_mass(normal, set, {statistic, infinity}) - log_mass(normal, set, {-infinity, statistic}) - log_odds;
  };
  double near = statistic;
  double at_near = excess(near);
  double step = at_near > 0 ? -2 : 2;
  while (std::abs(step) < farthest && std::isfinite(at_near)) {
    double far = statistic + step;
    step *= 4;
    double at_far = excess(far);
    if (std::isfinite(at_far) && at_far * at_near <= 0) {
      if (far < near) {
        std::swap(near, far);
        std::swap(at_near, at_far);
      }
      std::uintmax_t iterations = 60;
      const auto close = [](double x, double y) { return std::abs(x - y) <= 1e-9 * (1 + std::abs(x)); };
      return boost::math::tools::toms748_solve(excess, near, far, at_near, at_far, close, iterations).first;
    }
    near = far;
    at_near = at_far;
  }
  return std::nullopt;
}

}  // namespace

Maybe truncated_chi_p(const Segments& set, double statistic, int degrees) {
  const Chi chi{degrees / 2.0};
  return share_of_first(log_mass(chi, set, {statistic, infinity}), log_mass(chi, set, {0, statistic}));
}

Maybe truncated_normal_p(const Segments& set, double statistic) {
  const Normal normal{0};
  const double size = std::abs(statistic);
  const double outside = log_sum(log_mass(normal, set, {-infinity, -size}), log_mass(normal, set, {size, infinity}));
  return share_of_first(outside, log_mass(normal, set, {-size, size}));
}

std::optional<OpenRange> truncated_normal_interval(const Segments& set, double statistic, double level) {
  const double log_odds = std::log(level / (2 - level));
  const OpenRange interval{mean_with_odds(set, statistic, log_odds), mean_with_odds(set, statistic, -log_odds)};
  return interval.low || interval.high ? std::optional(interval) : std::nullopt;
}

}  // namespace holdfast::selective
