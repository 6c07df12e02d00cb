#include "support/statistics.hpp"

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <numbers>
#include <numeric>

#include "support/math_errors.hpp"

namespace holdfast {

Indices all_indices(Index count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

Indices ascending_order(const VectorView& values) {
  struct Entry {
    double value;
    int position;
  };
  std::vector<Entry> entries(values.size());
  for (int i = 0; i < values.size(); ++i) entries[i] = {values[i], i};
  // Mispredicted branches would take most of the time.
  boost::sort::pdqsort_branchless(entries.begin(), entries.end(), [](Entry a, Entry b) {
    return (static_cast<int>(a.value < b.value) |
            (static_cast<int>(a.value == b.value) & static_cast<int>(a.position < b.position))) != 0;
  });
  Indices order(values.size());
  std::ranges::transform(entries, order.begin(), &Entry::position);
  return order;
}

Vector ranks(const VectorView& values) {
  const Indices order = ascending_order(values);
  Vector result(values.size());
  for (Index first = 0, end = 0; first < values.size(); first = end) {
    end = first + 1;
    while (end < values.size() && values[order[end]] == values[order[first]]) ++end;
    for (Index i = first; i < end; ++i) result[order[i]] = 0.5 * static_cast<double>(first + end + 1);
  }
  return result;
}

/// One pass with several running values is faster than Eigen's sum, least and greatest in turn.
Extent extent_of(const VectorView& values) {
  using Lanes = Eigen::Array<double, 8, 1>;
  Lanes low = Lanes::Constant(values[0]);
  Lanes high = low;
  Lanes sum = Lanes::Zero();
  const auto take = [&](const Lanes& next) {
    low = low.min(next);
    high = high.max(next);
    sum += next;
  };
  Index at = 0;
  for (; at + 8 <= values.size(); at += 8) take(values.segment<8>(at));
  for (; at < values.size(); ++at) take(Lanes::Constant(values[at]));
  return {low.minCoeff(), high.maxCoeff(), std::isfinite(sum.sum())};
}

double variance(const VectorView& values) {
  return (values.array() - values.mean()).square().sum() / static_cast<double>(values.size() - 1);
}

double quantile(Vector values, double probability) {
  const double position = probability * static_cast<double>(values.size() - 1);
  const auto below = static_cast<Index>(position);
  std::nth_element(values.data(), values.data() + below, values.data() + values.size());
  const double share = position - static_cast<double>(below);
  if (share == 0) return values[below];
  return (1 - share) * values[below] + share * values.tail(values.size() - below - 1).minCoeff();
}

double mad(const VectorView& values) { return 1.4826 * quantile((values.array() - median(values)).abs(), 0.5); }

double normal_cdf(double z) { return 0.5 * std::erfc(-z / std::numbers::sqrt2); }

double normal_quantile(double probability) { return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * probability); }

}  // namespace holdfast
