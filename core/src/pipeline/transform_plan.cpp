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
  constexpr Index width = 64;
  Scan seen{Vector::Zero(table.samples())};
  for (Index first = 0; first < table.features() && seen.smallest >= 0; first += width) {
    Matrix block = table.read(first, std::min(width, table.features() - first));
    auto values = block.array();
    if (std::isfinite(block.sum())) {
      seen.count += static_cast<double>(block.size());
      seen.smallest = std::min(seen.smallest, block.minCoeff());
    } else {
      seen.count += static_cast<double>(values.isFinite().count());
      seen.smallest = std::min(seen.smallest, values.isFinite().select(values, seen.smallest).minCoeff());
      values = values.isFinite().select(values, 0);
    }
    for (const auto& feature : block.colwise()) seen.totals += feature;
    seen.squares += block.squaredNorm();
    seen.largest = std::max(seen.largest, block.maxCoeff());
    seen.whole = seen.whole && (values == values.floor()).all();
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

Transform choose_transform(const FeatureSource& table) { return recognise(scan(table), table.features()); }

bool allows_transform(const Matrix& table, Transform transform) {
  return transform == Transform::none || !(table.array() < 0 && table.array().isFinite()).any();
}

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
