#include "pipeline/clean.hpp"

#include <cmath>
#include <string>

#include "holdfast/checkpoint.hpp"
#include "pipeline/space.hpp"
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

void fill_gaps(Eigen::Ref<Vector> feature, const VectorView& present) {
  feature = feature.array().isFinite().select(feature, median(present));
}

/// As many features as stay in the cache while they are worked on.
Index block_width(const FeatureSource& table) { return 1 + (Index{1} << 15) / table.samples(); }

}  // namespace

Preparation clean(const FeatureSource& table, const TransformPlan& plan, double max_missing,
                  const std::function<void(const VectorView&)>& visit) {
  Preparation report;
  report.transform = plan.transform();
  const Index samples = table.samples();
  Eigen::ArrayXi observed = Eigen::ArrayXi::Zero(samples);
  int complete_features = 0;
  const auto take = [&](int column, Eigen::Ref<Vector> feature) {
    // Most features have no gap, and need no copy.
    const Extent whole = extent_of(feature);
    const bool complete = whole.is_finite;
    const Vector without_gaps = complete ? Vector() : present_values(feature);
    const VectorView present = complete ? VectorView(feature) : VectorView(without_gaps);
    const Index missing = samples - present.size();
    if (present.size() == 0 || static_cast<double>(missing) > max_missing * static_cast<double>(samples)) {
      ++report.dropped_missing;
    } else if (const auto [low, high, finite] = complete ? whole : extent_of(present); low == high) {
      ++report.dropped_constant;
    } else if (std::max(-low, high) > largest_value) {
      throw InputError("Feature " + std::to_string(column + 1) +
                       " has a value beyond 1e100. Correct it, or use the log2 transform.");
    } else {
      if (missing > 0) {
        observed += feature.array().isFinite().cast<int>();
        fill_gaps(feature, present);
      }
      complete_features += missing == 0 ? 1 : 0;
      report.imputed += static_cast<int>(missing);
      report.features.push_back(column);
      visit(feature);
    }
  };
  table.for_each_block(block_width(table), [&](Index first, Matrix& block) {
    checkpoint(4.0 * block.size());
    plan.apply(block);
    for (Index j = 0; j < block.cols(); ++j) take(static_cast<int>(first + j), block.col(j));
  });
  if (report.features.empty()) {
    throw InputError("No feature is left to cluster: every one is constant or mostly missing. Check the table.");
  }
  Index emptiest = 0;
  if (complete_features == 0 && observed.minCoeff(&emptiest) == 0) {
    throw InputError("Sample " + std::to_string(emptiest + 1) + " has no value in any usable feature. Remove it.");
  }
  return report;
}

Preparation clean(Matrix& table, std::optional<Transform> transform, double max_missing) {
  Index kept = 0;
  const auto keep = [&](const VectorView& feature) { table.col(kept++) = feature; };
  Preparation report = clean(table, TransformPlan(table, transform), max_missing, keep);
  table.conservativeResize(Eigen::NoChange, kept);
  return report;
}

Matrix read_clean(const FeatureSource& table, const TransformPlan& plan, const Indices& columns) {
  Matrix features(table.samples(), columns.size());
  // A read costs about as much as copying a few thousand values, so features that lie close are read together.
  const Index near = 1 + 2000 / table.samples();
  for (Index next = 0; next < features.cols();) {
    const int first = columns[next];
    const Index limit = first + block_width(table);
    Index end = next + 1;
    while (end < features.cols() && columns[end] < limit && columns[end] - columns[end - 1] <= near) ++end;
    const Matrix block = table.read(first, columns[end - 1] - first + 1);
    checkpoint(1.0 * block.size());
    for (; next < end; ++next) features.col(next) = block.col(columns[next] - first);
  }
  plan.apply(features);
  for (auto feature : features.colwise()) {
    if (!std::isfinite(feature.sum())) fill_gaps(feature, present_values(feature));
  }
  return features;
}

}  // namespace holdfast
