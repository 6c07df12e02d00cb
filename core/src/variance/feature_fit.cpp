#include "variance/feature_fit.hpp"

#include <algorithm>
#include <cmath>

#include "support/statistics.hpp"

namespace holdfast::mixed {

double standardise(Vector& values) {
  const double lowest = values.minCoeff();
  const double range = values.maxCoeff() - lowest;
  if (range == 0) return 0;
  values = (values.array() - lowest) / range;
  values.array() -= values.mean();
  return range;
}

FeatureVariance unfitted(FitStatus status, int n, std::size_t components, const VarianceOptions& options) {
  const std::vector<Maybe> blanks(components);
  FeatureVariance out{status, n, blanks, blanks, {}, {}, blanks, blanks, {}, {}};
  if (options.intervals) out.intervals.emplace(components);
  if (options.method == VarianceMethod::anova) out.mean_squares = blanks;
  return out;
}

FeatureFitter::FeatureFitter(const Model& model, const std::vector<Component>& wanted, const VarianceOptions& options)
    : model_(model),
      options_(options),
      interval_rise_(std::pow(normal_quantile(0.5 + options.confidence / 2), 2)),
      anova_(options.method == VarianceMethod::anova ? Anova::of(model) : std::nullopt),
      likelihood_(model, options.method != VarianceMethod::ml),
      search_(likelihood_, model),
      variances_(model.parameters()),
      estimates_(model.components.size()) {
  for (const Component& component : wanted) {
    const auto same = std::ranges::find(model.components, component.terms, &Component::terms);
    const bool found = same != model.components.end() && same->identified;
    source_.push_back(found ? static_cast<int>(same - model.components.begin()) : -1);
    for (const int term : component.terms) {
      if (model.fates[term] == TermFate::constant || model.fates[term] == TermFate::absorbed) total_identified_ = false;
    }
  }
  if (!std::ranges::all_of(model.components, &Component::identified)) total_identified_ = false;
}

FeatureVariance FeatureFitter::fit(Vector& values) {
  FeatureVariance out = unfitted(FitStatus::constant, model_.samples(), source_.size(), options_);
  const double unit = standardise(values);
  if (unit == 0) return out;
  if (options_.method == VarianceMethod::anova) {
    fit_moments(values, unit, out);
  } else {
    fit_likelihood(values, unit, out);
  }
  return out;
}

void FeatureFitter::fit_moments(const Vector& y, double unit, FeatureVariance& out) {
  out.status = FitStatus::unbalanced;
  if (!anova_) return;
  const std::vector<AnovaRow> rows = anova_->table(y);
  out.status = FitStatus::no_residual;
  if (rows.back().mean_square == 0) return;
  for (Index c = 0; c < estimates_.size(); ++c) estimates_[c] = rows[model_.components[c].parameters.front()].estimate;
  out.status = estimates_.minCoeff() < 0 ? FitStatus::negative : FitStatus::ok;
  report_estimates(unit, out);
  for (std::size_t c = 0; c < source_.size(); ++c) {
    if (source_[c] < 0) continue;
    const AnovaRow& row = rows[model_.components[source_[c]].parameters.front()];
    (*out.mean_squares)[c] = if_finite(row.mean_square * unit * unit);
    out.p[c] = row.p;
  }
}

void FeatureFitter::fit_likelihood(const Vector& y, double unit, FeatureVariance& out) {
  likelihood_.set_feature(y);
  const Optimum& best = search_.run();
  if (best.outcome != Outcome::converged) {
    out.status = best.outcome == Outcome::exact_fit ? FitStatus::no_residual : FitStatus::not_converged;
    return;
  }
  out.criterion = if_finite(best.criterion + likelihood_.constant(unit));
  variances_ = best.variances;
  estimates_.setZero();
  if (model_.fixed_count() > 1 && likelihood_.evaluate(variances_, false)) share_fixed_variance();
  if (Optimiser::residual_vanishes(variances_)) variances_[variances_.size() - 1] = 0;

  out.status = FitStatus::ok;
  for (Index c = 0; c < estimates_.size(); ++c) {
    const Component& component = model_.components[c];
    for (const int parameter : component.parameters) estimates_[c] += variances_[parameter];
    if (component.kind != TermKind::fixed && estimates_[c] == 0) out.status = FitStatus::boundary;
  }
  report_estimates(unit, out);
  for (std::size_t c = 0; c < source_.size(); ++c) test_component(c, unit, out);
}

void FeatureFitter::test_component(std::size_t c, double unit, FeatureVariance& out) {
  if (source_[c] < 0 || model_.components[source_[c]].parameters.size() != 1) return;
  const Component& component = model_.components[source_[c]];
  const int parameter = component.parameters.front();
  // Under the null the rise is zero half the time, and otherwise chi-square on one degree (Self and Liang 1987).
  if (const Maybe rise = component.kind == TermKind::random ? search_.rise_without(parameter) : std::nullopt) {
    out.p[c] = variances_[parameter] > 0 ? normal_cdf(-std::sqrt(*rise)) : 1;
  }
  if (!options_.intervals) return;
  const auto in_units = [&](Maybe limit) { return limit ? if_finite(*limit * unit * unit) : limit; };
  (*out.intervals)[c] = {in_units(search_.lower_limit(parameter, interval_rise_)),
                         in_units(search_.upper_limit(parameter, interval_rise_))};
}

// The variance of all the fixed effects together, with divisor n, is shared in proportion to each term's own, so that
// correlated covariates cannot add up to more than they explain.
void FeatureFitter::share_fixed_variance() {
  const FixedBasis& fixed = model_.fixed;
  Vector slopes = likelihood_.fixed_coefficients();
  const double together = slopes.tail(slopes.size() - 1).squaredNorm() / model_.samples();
  fixed.triangle.triangularView<Eigen::Upper>().solveInPlace(slopes);
  Vector effect(slopes.size());
  for (Index c = 0; c < estimates_.size(); ++c) {
    effect.setZero();
    for (Index j = 1; j < slopes.size(); ++j) {
      if (std::ranges::count(model_.components[c].terms, fixed.owner[j]) > 0)
        effect += slopes[j] * fixed.triangle.col(j);
    }
    estimates_[c] = effect.squaredNorm();
  }
  if (const double sum = estimates_.sum(); sum > 0) estimates_ *= together / sum;
}

void FeatureFitter::report_estimates(double unit, FeatureVariance& out) const {
  const double total = estimates_.sum();
  if (total_identified_) out.total = if_finite(total * unit * unit);
  for (std::size_t c = 0; c < source_.size(); ++c) {
    if (source_[c] < 0) {
      out.status = FitStatus::confounded;
      continue;
    }
    out.variances[c] = if_finite(estimates_[source_[c]] * unit * unit);
    if (total_identified_) out.fractions[c] = if_finite(estimates_[source_[c]] / total);
  }
}

}  // namespace holdfast::mixed
