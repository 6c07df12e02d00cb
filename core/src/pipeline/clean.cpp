#include "pipeline/clean.hpp"

#include <cmath>
#include <string>

#include "pipeline/transform_plan.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// Squares and their sums must not overflow.
constexpr double largest_value = 1e100;

Vector present_values(const VectorView& values) {
  Vector present(values.size());
  Index count = 0;
  for (const double value : values) {
    if (std::isfinite(value)) present[count++] = value;
  }
  return present.head(count);
}

}  // namespace

Transform choose_transform(const Matrix& table) { return recognise_transform(table); }

bool allows_transform(const Matrix& table, Transform transform) {
  return transform == Transform::none || !(table.array() < 0 && table.array().isFinite()).any();
}

void apply_transform(Matrix& table, Transform transform) { TransformPlan(table, transform).apply(table); }

Preparation clean(Matrix& table, std::optional<Transform> transform, double max_missing) {
  Preparation report;
  const TransformPlan plan(table, transform);
  report.transform = plan.transform();
  plan.apply(table);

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
