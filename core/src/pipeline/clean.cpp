#include "pipeline/clean.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <string>

#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// Squares and their sums must not overflow.
constexpr double largest_value = 1e100;

double smallest_present(const Matrix& table) {
  double smallest = std::numeric_limits<double>::infinity();
  for (const double value : std::span(table.data(), table.size())) {
    if (value < smallest && std::isfinite(value)) smallest = value;
  }
  return smallest;
}

Vector present_values(const VectorView& values) {
  Vector present(values.size());
  Index count = 0;
  for (Index i = 0; i < values.size(); ++i) {
    if (std::isfinite(values[i])) present[count++] = values[i];
  }
  return present.head(count);
}

void equalise_totals(Matrix& counts) {
  Vector totals = Vector::Zero(counts.rows());
  for (const auto& feature : counts.colwise()) totals += feature.array().isFinite().select(feature, 0);
  for (Index i = 0; i < totals.size(); ++i) {
    if (totals[i] == 0) throw InputError("Sample " + std::to_string(i + 1) + " has no counts at all. Remove it.");
  }
  counts.array().colwise() *= (median(totals) / totals.array()).eval();
}

}  // namespace

Transform choose_transform(const Matrix& table) {
  const double smallest = smallest_present(table);
  if (table.cols() < fewest_wide_features || smallest < 0 || !std::isfinite(smallest)) return Transform::none;
  double count = 0;
  double sum = 0;
  double squares = 0;
  double largest = 0;
  bool whole = true;
  for (const double value : std::span(table.data(), table.size())) {
    if (!std::isfinite(value)) continue;
    ++count;
    sum += value;
    squares += value * value;
    largest = std::max(largest, value);
    whole = whole && value == std::floor(value);
  }
  // Logged values, scores and percentages have an SD below their mean; counts and intensities are far more spread.
  const bool long_tailed = squares * count > 2 * sum * sum;
  if (!long_tailed) return Transform::none;
  if (whole) return largest > 20 ? Transform::log_counts : Transform::none;
  return largest > 100 ? Transform::log2 : Transform::none;
}

bool allows_transform(const Matrix& table, Transform transform) {
  return transform == Transform::none || smallest_present(table) >= 0;
}

void apply_transform(Matrix& table, Transform transform) {
  if (transform == Transform::none) return;
  const double smallest = smallest_present(table);
  if (smallest < 0) {
    throw InputError(
        "The table has negative values, so it cannot be logged; it may be logged already. Set the transform to none.");
  }
  if (transform == Transform::log_counts) equalise_totals(table);
  const double offset = transform == Transform::log2 && smallest > 0 ? 0 : 1;
  for (double& value : std::span(table.data(), table.size())) value = std::log2(value + offset);
}

Preparation clean(Matrix& table, std::optional<Transform> transform, double max_missing) {
  Preparation report;
  report.transform = transform ? *transform : choose_transform(table);
  apply_transform(table, report.transform);

  Eigen::ArrayXi observed = Eigen::ArrayXi::Zero(table.rows());
  int complete_features = 0;
  for (int j = 0; j < table.cols(); ++j) {
    auto feature = table.col(j);
    const Vector present = present_values(feature);
    const Index missing = table.rows() - present.size();
    if (present.size() == 0 || static_cast<double>(missing) > max_missing * static_cast<double>(table.rows())) {
      ++report.dropped_missing;
    } else if (present.minCoeff() == present.maxCoeff()) {
      ++report.dropped_constant;
    } else if (present.cwiseAbs().maxCoeff() > largest_value) {
      throw InputError("Feature " + std::to_string(j + 1) +
                       " has a value beyond 1e100. Correct it, or use the log2 transform.");
    } else {
      if (missing > 0) {
        observed += feature.array().isFinite().cast<int>();
        feature = feature.array().isFinite().select(feature, median(present));
      }
      complete_features += missing == 0 ? 1 : 0;
      report.imputed += static_cast<int>(missing);
      table.col(static_cast<Index>(report.features.size())) = feature;
      report.features.push_back(j);
    }
  }
  if (report.features.empty()) {
    throw InputError("No feature is left to cluster: every one is constant or mostly missing. Check the table.");
  }
  Index emptiest = 0;
  if (complete_features == 0 && observed.minCoeff(&emptiest) == 0) {
    throw InputError("Sample " + std::to_string(emptiest + 1) + " has no value in any usable feature. Remove it.");
  }
  table.conservativeResize(Eigen::NoChange, static_cast<Index>(report.features.size()));
  return report;
}

}  // namespace holdfast
