#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "holdfast/types.hpp"

namespace holdfast {

using VectorView = Eigen::Ref<const Vector>;

/// 0, 1, ..., count-1.
Indices all_indices(Index count);

/// Positions from the smallest value to the largest; ties keep their order.
Indices ascending_order(const VectorView& values);

/// The value that sorting would put at position k. For a small k nearly every value is passed over in one comparison.
template <class Value>
Value kth_smallest(std::span<const Value> values, int k) {
  std::vector<Value> smallest(k + 1);
  std::ranges::partial_sort_copy(values, smallest);
  return smallest.back();
}

/// Ranks from 1; ties share their mean rank.
Vector ranks(const VectorView& values);

/// With divisor n - 1.
double variance(const VectorView& values);

/// R's default quantile (type 7).
double quantile(Vector values, double probability);

inline double median(const VectorView& values) { return quantile(values, 0.5); }

/// Median absolute deviation, scaled to estimate a normal SD.
double mad(const VectorView& values);

double normal_cdf(double z);
double normal_quantile(double probability);

inline Maybe if_finite(double value) { return std::isfinite(value) ? Maybe(value) : std::nullopt; }

inline std::vector<double> to_list(const VectorView& values) { return {values.begin(), values.end()}; }

inline Eigen::Map<const Vector> as_vector(std::span<const double> values) {
  return {values.data(), static_cast<Index>(values.size())};
}

struct Extent {
  double low;
  double high;
  bool is_finite;  ///< Of their sum. A NaN leaves the ends undefined.
};

/// Of at least one value.
[[nodiscard]] Extent extent_of(const VectorView& values);

}  // namespace holdfast
