#include "inference/markers/tally.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>

#include "inference/markers/compare.hpp"

namespace holdfast::marker {
namespace {

/// Bin b starts at -log10 p = (b / resolution)².
constexpr double resolution = 20;

/// Tests on one table rise and fall together, so the interval is that of as many independent tests as would vary this
/// much between tables (Korn and Graubard 1998). Without any variation to go by, each table counts as one test.
ErrorRate rejection_rate(const Vector& shares, double comparisons) {
  const double rate = shares.mean();
  const auto tables = static_cast<double>(shares.size());
  const double spread = variance(shares);
  const double trials = spread > 0 ? tables * rate * (1 - rate) / spread : tables;
  return binomial_rate(rate, std::clamp(trials, tables, std::max(comparisons, tables)));
}

std::vector<QqPoint> qq_points(std::span<const Tally> tables, double comparisons) {
  std::vector<double> counts;
  for (const Tally& table : tables) {
    counts.resize(std::max(counts.size(), table.histogram.size()));
    for (int bin = 0; const int count : table.histogram) counts[bin++] += count;
  }
  std::vector<QqPoint> points;
  double at_least = comparisons;
  for (int bin = 0; bin < std::ssize(counts); at_least -= counts[bin++]) {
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
  Tally found{static_cast<int>(tests.size())};
  for (const MarkerTest& test : tests) {
    const double value = (test.*p).value_or(1);
    found.tested += (test.*p) ? 1 : 0;
    found.rejections += value <= level ? 1 : 0;
    const auto bin = static_cast<std::size_t>(resolution * std::sqrt(-std::log10(std::clamp(value, 1e-300, 1.0))));
    found.histogram.resize(std::max(found.histogram.size(), bin + 1));
    ++found.histogram[bin];
  }
  for (const Maybe q : q_values(tests, p)) found.discoveries += q.value_or(1) <= level ? 1 : 0;
  return found;
}

Calibration summarise(std::span<const Tally> tables) {
  const auto count = static_cast<double>(tables.size());
  Vector shares(tables.size());
  double comparisons = 0;
  double tested = 0;
  double discoveries = 0;
  double with_any = 0;
  for (Index at = 0; const Tally& table : tables) {
    shares[at++] = static_cast<double>(table.rejections) / std::max(table.comparisons, 1);
    comparisons += table.comparisons;
    tested += table.tested;
    discoveries += table.discoveries;
    with_any += table.discoveries > 0 ? 1 : 0;
  }
  return {rejection_rate(shares, comparisons), binomial_rate(with_any / count, count), discoveries / count,
          tested / std::max(comparisons, 1.0), qq_points(tables, comparisons)};
}

}  // namespace holdfast::marker
