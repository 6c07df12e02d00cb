#include "inference/markers/tally.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>

#include "inference/markers/compare.hpp"
#include "support/math_errors.hpp"

namespace holdfast::marker {
namespace {

/// Bin b starts at -log10 p = (b / resolution)².
constexpr double resolution = 20;

/// The rows of a tally. Its bins reach p = 1e-300.
enum Row { compared, tested, rejected, discovered, first_bin };

/// Tests on one table rise and fall together, so the interval is that of as many independent tests as would vary this
/// much between tables (Korn and Graubard 1998). Without any variation to go by, each table counts as one test.
ErrorRate rejection_rate(const Vector& shares, double comparisons) {
  const double rate = shares.mean();
  const auto tables = static_cast<double>(shares.size());
  const double spread = variance(shares);
  const double trials = spread > 0 ? tables * rate * (1 - rate) / spread : tables;
  return binomial_rate(rate, std::clamp(trials, tables, std::max(comparisons, tables)));
}

std::vector<QqPoint> qq_points(const VectorView& counts, double comparisons) {
  std::vector<QqPoint> points;
  double at_least = comparisons;
  for (int bin = 0; bin < counts.size(); at_least -= counts[bin++]) {
    if (counts[bin] == 0) continue;
    const double observed = std::pow(bin / resolution, 2);
    points.push_back({std::log10(comparisons / at_least), observed});
    // Comparisons without a test are tied at p = 1, and make a flat stretch.
    if (bin == 0) points.push_back({std::log10(comparisons / (at_least - counts[0] + 1)), 0});
  }
  return points;
}

}  // namespace

ErrorRate binomial_rate(double rate, double trials) {
  const double hits = rate * trials;
  const double misses = (1 - rate) * trials;
  return {rate, hits > 0 ? boost::math::ibeta_inv(hits, misses + 1, 0.025) : 0,
          misses > 0 ? boost::math::ibeta_inv(hits + 1, misses, 0.975) : 1};
}

Tally tally(const std::vector<MarkerTest>& tests, Maybe MarkerTest::* p, double level) {
  Tally found = Tally::Zero();
  found[compared] = static_cast<double>(tests.size());
  for (const MarkerTest& test : tests) {
    const double value = (test.*p).value_or(1);
    found[tested] += (test.*p) ? 1 : 0;
    found[rejected] += value <= level ? 1 : 0;
    ++found[first_bin + static_cast<Index>(resolution * std::sqrt(-std::log10(std::clamp(value, 1e-300, 1.0))))];
  }
  for (const Maybe q : q_values(tests, p)) found[discovered] += q.value_or(1) <= level ? 1 : 0;
  return found;
}

Calibration summarise(const MatrixView& tables) {
  const auto count = static_cast<double>(tables.cols());
  const Vector totals = tables.rowwise().sum();
  const Vector shares = tables.row(rejected).array() / tables.row(compared).array().max(1);
  const auto with_any = static_cast<double>((tables.row(discovered).array() > 0).count());
  return {rejection_rate(shares, totals[compared]), binomial_rate(with_any / count, count), totals[discovered] / count,
          totals[tested] / std::max(totals[compared], 1.0),
          qq_points(totals.tail(totals.size() - first_bin), totals[compared])};
}

}  // namespace holdfast::marker
