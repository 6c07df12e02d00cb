#include "inference/peaks.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "holdfast/pipeline.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// With one peak, the density in a gap is at least that on its thinner side. So if w spacings on that side span a
/// width W, a gap of g has a chance of at most (1 + g / W)^-w.
bool has_gap(const std::vector<double>& distinct, double level) {
  const int count = static_cast<int>(distinct.size());
  const double tests = count * std::log2(count + 1);
  for (int w = 4; 2 * w + 1 < count; w += w / 2) {
    const double least_ratio = std::pow(tests / level, 1.0 / w) - 1;
    for (int i = w; i + w + 1 < count; ++i) {
      const double wider_side = std::max(distinct[i] - distinct[i - w], distinct[i + 1 + w] - distinct[i + 1]);
      if (distinct[i + 1] - distinct[i] > least_ratio * wider_side) return true;
    }
  }
  return false;
}

/// Of shapes with one peak, the uniform splits best in two: its between share is 3/4, with a bias and
/// an SD that were found by simulation. Lopsided splits are left out, since a long tail gives those.
bool splits_better_than_uniform(std::span<const double> sorted, double level) {
  const auto count = static_cast<double>(sorted.size());
  const double mean = as_vector(sorted).mean();
  double best = 0;
  double sum = 0;
  for (double left = 0; const double value : sorted) {
    sum += value - mean;
    ++left;
    if (std::min(left, count - left) >= count / 5) best = std::max(best, sum * sum * count / (left * (count - left)));
  }
  const double share = best / (variance(as_vector(sorted)) * (count - 1));
  return share > 0.75 + 0.35 / count - normal_quantile(level) * 0.27 / std::sqrt(count);
}

}  // namespace

bool has_two_peaks(std::span<const double> sorted, Index features) {
  const double level = 0.01 / static_cast<double>(features);
  // Tied values count once, or rounding and zeros would make peaks.
  std::vector<double> distinct;
  distinct.reserve(sorted.size());
  std::ranges::unique_copy(sorted, std::back_inserter(distinct));
  if (has_gap(distinct, level)) return true;
  // In a wide table groups show in how features move together, which ranks keep.
  const std::size_t fifth = sorted.size() / 5 + 1;
  bool lumpy = distinct.size() < 10;
  for (std::size_t i = fifth; i < sorted.size(); ++i) lumpy = lumpy || sorted[i] == sorted[i - fifth];
  return features < fewest_wide_features && !lumpy && splits_better_than_uniform(sorted, level);
}

}  // namespace holdfast
