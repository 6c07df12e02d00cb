#include "resample/null_spaces.hpp"

namespace holdfast {
namespace {

/// A rotation keeps every mean and variance, so a selection or scaling that uses only those would come out the same.
bool must_refit(const FeatureRule& rule, NullModel model) {
  const bool rotation = keeps_covariance(model);
  const bool same_selection = rule.top == 0 || (rotation && rule.filter != Filter::mad);
  const bool same_scaling =
      rule.scale == Scale::none || (rotation && (rule.scale == Scale::center || rule.scale == Scale::zscore));
  return !same_selection || !same_scaling;
}

}  // namespace

NullSpaces::NullSpaces(const Prepared& prepared, NullModel model, bool needs_features, const Execution& execution)
    : rule_(prepared.rule),
      distance_(prepared.space.distance),
      refits_(must_refit(rule_, model)),
      tables_(refits_ ? prepared.table : prepared.space.points, model,
              refits_ || needs_features || distance_ != Distance::euclidean || model == NullModel::cholesky
                  ? NullTables::Form::features
                  : NullTables::Form::scores,
              execution),
      bytes_(sizeof(double) * static_cast<double>(prepared.space.distances.size() + 3 * prepared.space.points.size() +
                                                  (refits_ ? prepared.table.size() : 0))) {}

Space NullSpaces::draw(Random& random) const {
  Matrix table = tables_.draw(random);
  if (refits_) table = fit_features(table, rule_).apply(table);
  return make_space(std::move(table), distance_);
}

}  // namespace holdfast
