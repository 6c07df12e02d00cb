#include "pipeline/features.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "holdfast/checkpoint.hpp"

namespace holdfast {
namespace {

std::pair<double, double> centre_and_scale(const VectorView& feature, Scale scale) {
  checkpoint(8.0 * feature.size());
  switch (scale) {
    case Scale::none: break;
    case Scale::center: return {feature.mean(), 1};
    case Scale::zscore: return {feature.mean(), std::sqrt(variance(feature))};
    case Scale::range: return {feature.minCoeff(), feature.maxCoeff() - feature.minCoeff()};
    case Scale::robust: {
      // A feature that is mostly one value has no MAD.
      const double spread = mad(feature);
      return {median(feature), spread > 0 ? spread : std::sqrt(variance(feature))};
    }
  }
  return {0, 1};
}

}  // namespace

Matrix FeatureMap::apply(const MatrixView& table) const {
  Matrix points(table.rows(), columns.size());
  for (Index j = 0; j < points.cols(); ++j) points.col(j) = (table.col(columns[j]).array() - centres[j]) / scales[j];
  return points;
}

double variability(const VectorView& feature, Filter filter) {
  checkpoint(8.0 * feature.size());
  if (filter == Filter::mad) return mad(feature);
  if (filter == Filter::variance) return variance(feature);
  const double mean = feature.mean();
  return mean == 0 ? 0 : std::sqrt(variance(feature)) / std::abs(mean);
}

Indices highest(const VectorView& scores, int top) {
  if (top == 0 || top >= scores.size()) return all_indices(scores.size());
  Vector partly_sorted = scores;
  double* const cut = partly_sorted.data() + top - 1;
  std::nth_element(partly_sorted.data(), cut, partly_sorted.data() + partly_sorted.size(), std::greater());
  // Of features that tie at the cut, the first are kept.
  Index tied = top - (scores.array() > *cut).count();
  Indices columns;
  for (int j = 0; j < scores.size(); ++j) {
    if (scores[j] > *cut || (scores[j] == *cut && tied-- > 0)) columns.push_back(j);
  }
  return columns;
}

Indices select_features(const MatrixView& table, int top, Filter filter) {
  if (top == 0 || top >= table.cols()) return all_indices(table.cols());
  Vector scores(table.cols());
  for (Index j = 0; j < table.cols(); ++j) scores[j] = variability(table.col(j), filter);
  return highest(scores, top);
}

FeatureMap fit_scaling(const MatrixView& table, Indices columns, Scale scale) {
  const auto count = static_cast<Index>(columns.size());
  FeatureMap map{std::move(columns), Vector(count), Vector(count)};
  for (Index j = 0; j < count; ++j) {
    const auto [centre, spread] = centre_and_scale(table.col(map.columns[j]), scale);
    map.centres[j] = centre;
    // A feature can be constant within a subset of the samples.
    map.scales[j] = spread > 0 ? spread : 1;
  }
  return map;
}

Scale choose_scale(const VectorView& variances) {
  // In a wide table, unequal spread is usually the signal; it is a matter of units only if one feature swamps the rest.
  const bool mixed_units = variances.size() < fewest_wide_features ? variances.maxCoeff() > 25 * variances.minCoeff()
                                                                   : variances.maxCoeff() > 0.5 * variances.sum();
  return mixed_units ? Scale::zscore : Scale::none;
}

}  // namespace holdfast
