#include "pipeline/clean.hpp"

#include <cmath>
#include <string>

#include "holdfast/checkpoint.hpp"
#include "pipeline/space.hpp"
#include "pipeline/transform_plan.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

Vector present_values(const VectorView& values) {
  Vector present(values.size());
  Index count = 0;
  for (const double value : values) {
    if (std::isfinite(value)) present[count++] = value;
  }
  return present.head(count);
}

}  // namespace

Preparation clean(Matrix& table, std::optional<Transform> transform, double max_missing) {
  Preparation report;
  const TransformPlan plan(table, transform);
  report.transform = plan.transform();
  plan.apply(table);

  Eigen::ArrayXi observed = Eigen::ArrayXi::Zero(table.rows());
  int complete_features = 0;
  for (int j = 0; j < table.cols(); ++j) {
    auto feature = table.col(j);
    checkpoint(4.0 * table.rows());
    // Most features have no gap, and need no copy.
    const bool complete = std::isfinite(feature.sum());
    const Vector without_gaps = complete ? Vector() : present_values(feature);
    const VectorView present = complete ? VectorView(feature) : VectorView(without_gaps);
    const Index missing = table.rows() - present.size();
    if (present.size() == 0 || static_cast<double>(missing) > max_missing * static_cast<double>(table.rows())) {
      ++report.dropped_missing;
    } else if (const double low = present.minCoeff(), high = present.maxCoeff(); low == high) {
      ++report.dropped_constant;
    } else if (std::max(-low, high) > largest_value) {
      throw InputError("Feature " + std::to_string(j + 1) +
                       " has a value beyond 1e100. Correct it, or use the log2 transform.");
    } else {
      if (missing > 0) {
        observed += feature.array().isFinite().cast<int>();
        feature = feature.array().isFinite().select(feature, median(present));
      }
      complete_features += missing == 0 ? 1 : 0;
      report.imputed += static_cast<int>(missing);
      if (std::ssize(report.features) < j) table.col(std::ssize(report.features)) = feature;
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
