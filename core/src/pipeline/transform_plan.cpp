#include "pipeline/transform_plan.hpp"

#include <cmath>
#include <limits>
#include <string>

#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// Of the values that are present. It stops at a negative one, which rules out every logarithm.
struct Scan {
  Vector totals;
  double count = 0;
  double squares = 0;
  double smallest = std::numeric_limits<double>::infinity();
  double largest = 0;
  bool whole = true;
};

Scan scan(const FeatureSource& table) {
  Scan seen{Vector::Zero(table.samples())};
  for (Index j = 0; j < table.features() && seen.smallest >= 0; ++j) {
    const Matrix feature = table.read(j, 1);
    for (Index i = 0; i < feature.size(); ++i) {
      const double value = feature(i);
      if (!std::isfinite(value)) continue;
      seen.totals[i] += value;
      ++seen.count;
      seen.squares += value * value;
      seen.smallest = std::min(seen.smallest, value);
      seen.largest = std::max(seen.largest, value);
      seen.whole = seen.whole && value == std::floor(value);
    }
  }
  return seen;
}

Transform recognise(const Scan& seen, Index features) {
  // Logged values, scores and percentages have an SD below their mean; counts and intensities are far more spread.
  const bool long_tailed = seen.squares * seen.count > 2 * seen.totals.sum() * seen.totals.sum();
  if (features < fewest_wide_features || seen.smallest < 0 || !long_tailed) return Transform::none;
  if (seen.whole) return seen.largest > 20 ? Transform::log_counts : Transform::none;
  return seen.largest > 100 ? Transform::log2 : Transform::none;
}

}  // namespace

Transform recognise_transform(const FeatureSource& table) { return recognise(scan(table), table.features()); }

TransformPlan::TransformPlan(const FeatureSource& table, std::optional<Transform> choice) {
  if (choice == Transform::none) return;
  const Scan seen = scan(table);
  transform_ = choice.value_or(recognise(seen, table.features()));
  if (transform_ != Transform::none && seen.smallest < 0) {
    throw InputError(
        "The table has negative values, so it cannot be logged; it may be logged already. Set the transform to none.");
  }
  if (transform_ == Transform::log2 && seen.smallest > 0) offset_ = 0;
  if (transform_ != Transform::log_counts) return;
  for (Index i = 0; i < seen.totals.size(); ++i) {
    if (seen.totals[i] == 0) throw InputError("Sample " + std::to_string(i + 1) + " has no counts at all. Remove it.");
  }
  sample_factors_ = median(seen.totals) / seen.totals.array();
}

void TransformPlan::apply(Matrix& features) const {
  if (transform_ == Transform::none) return;
  if (transform_ == Transform::log_counts) features.array().colwise() *= sample_factors_.array();
  for (double& value : std::span(features.data(), features.size())) value = std::log2(value + offset_);
}

}  // namespace holdfast
