#include <algorithm>
#include <cmath>

#include "holdfast/variance_detail.hpp"
#include "pipeline/transform_plan.hpp"
#include "support/statistics.hpp"
#include "variance/design.hpp"
#include "variance/distributions.hpp"
#include "variance/feature_fit.hpp"
#include "variance/fixed_effects.hpp"

namespace holdfast {
namespace {

using namespace mixed;

constexpr double significance = 0.05;
constexpr int fewest_influential = 5;

/// A level's degrees of freedom are what the leverages leave it. With under two, its spread says nothing.
SpreadCheck check_spread(int column, const Grouping& grouping, const FixedEffects& fit) {
  SpreadCheck check{column, {}, {}, {}, false};
  double total_df = 0;
  double squares = 0;
  double logs = 0;
  double reciprocals = 0;
  for (int l = 0; l < grouping.levels(); ++l) {
    double df = 0;
    double sum = 0;
    for (const int i : grouping.members(l)) {
      df += 1 - fit.leverages()[i];
      sum += fit.residuals()[i] * fit.residuals()[i];
    }
    if (df < 2 - 1e-6) continue;
    check.levels.push_back({grouping.code(l), df, std::sqrt(sum / df)});
    total_df += df;
    squares += sum;
    logs += df * std::log(sum / df);
    reciprocals += 1 / df;
  }
  if (check.levels.size() < 2 || squares == 0 || !std::isfinite(squares)) return check;
  const auto df = static_cast<double>(check.levels.size() - 1);
  const double statistic =
      (total_df * std::log(squares / total_df) - logs) / (1 + (reciprocals - 1 / total_df) / (3 * df));
  const auto [narrowest, widest] = std::ranges::minmax(check.levels, {}, &LevelSpread::sd);
  check.ratio = if_finite(widest.sd / narrowest.sd);
  check.p = std::isfinite(statistic) ? chi_square_tail(std::max(statistic, 0.0), df) : 0;
  return check;
}

std::vector<SpreadCheck> check_spreads(const VarianceDesign& design, const Terms& terms, const FixedEffects& fit) {
  std::vector<SpreadCheck> checks;
  for (int column = 0; column < std::ssize(design.columns); ++column) {
    if (!design.columns[column].categorical) continue;
    SpreadCheck check = check_spread(column, column_grouping(design.columns[column], terms.rows), fit);
    if (check.p) checks.push_back(std::move(check));
  }
  for (SpreadCheck& check : checks) check.unequal = *check.p * static_cast<double>(checks.size()) <= significance;
  return checks;
}

/// Under normality one sample's share of a sum of squares is Beta(1/2, (df - 1) / 2). Each sample is looked at twice.
bool exceeds_chance(double share, int df, int samples) {
  if (df < 2) return false;
  return share >= 1 || 2 * samples * f_tail((df - 1) * share / (1 - share), 1, df - 1) <= significance;
}

std::vector<SampleInfluence> find_influence(const Terms& terms, Vector y, const std::optional<FixedEffects>& fit) {
  const int n = terms.samples();
  standardise(y);
  const double total = y.squaredNorm();
  const double residual = fit && fit->residual_df() > 0 ? fit->residuals().squaredNorm() : 0;
  std::vector<SampleInfluence> samples;
  for (int i = 0; i < n; ++i) {
    SampleInfluence sample{terms.rows[i], y[i] * y[i] * n / ((n - 1) * total), {}, false};
    sample.dominant = exceeds_chance(sample.total_share, n - 1, n);
    if (residual > 0 && fit->leverages()[i] < 1 - 1e-8) {
      sample.residual_share = if_finite(std::pow(fit->residuals()[i], 2) / ((1 - fit->leverages()[i]) * residual));
      sample.dominant = sample.dominant || exceeds_chance(sample.residual_share.value_or(0), fit->residual_df(), n);
    }
    samples.push_back(sample);
  }
  std::ranges::stable_sort(samples, std::greater{}, [](const SampleInfluence& sample) {
    return std::pair(sample.dominant, std::max(sample.total_share, sample.residual_share.value_or(0)));
  });
  const auto dominant = static_cast<int>(std::ranges::count_if(samples, &SampleInfluence::dominant));
  samples.resize(std::min(n, std::max(dominant, fewest_influential)));
  return samples;
}

std::optional<std::vector<AnovaRow>> anova_by_component(const Model& model, const Vector& y) {
  const std::optional<Anova> anova = model.fixed_count() == 1 ? Anova::of(model) : std::nullopt;
  if (!anova) return std::nullopt;
  const std::vector<AnovaRow> table = anova->table(y);
  std::vector<AnovaRow> rows;
  rows.reserve(table.size());
  for (const Component& component : model.components) rows.push_back(table[component.parameters.front()]);
  return rows;
}

}  // namespace

FeatureDetail feature_detail(const FeatureSource& table, int feature, const VarianceOptions& options) {
  require_samples(options.design, table.samples());
  if (feature < 0 || feature >= table.features()) throw InputError("The table has no such feature.");
  const Terms all = make_terms(options.design);
  const Model whole = checked_model(options.design, all);
  FeatureDetail detail{};
  const TransformPlan plan(table, options.transform);
  detail.transform = plan.transform();
  Matrix values = table.read(feature, 1);
  plan.apply(values);
  for (const double value : values.col(0)) detail.values.push_back(if_finite(value));

  VarianceOptions with_intervals = options;
  with_intervals.intervals = true;
  if (options.method == VarianceMethod::anova) with_intervals.method = VarianceMethod::reml;
  const Terms terms = all.restricted(all.present_in(values.data()));
  const std::optional<Model> model = terms.samples() < 3 ? std::nullopt : identify(terms);
  if (!model) {
    detail.design = report_design(options.design, all, whole);
    detail.fit = unfitted(FitStatus::too_few_values, terms.samples(), whole.components.size(), with_intervals);
    return detail;
  }
  const Vector y = values.col(0)(terms.rows);
  Vector scratch = y;
  detail.design = report_design(options.design, terms, *model);
  detail.fit = FeatureFitter(*model, model->components, with_intervals).fit(scratch);
  if (detail.fit.status == FitStatus::constant) return detail;

  detail.anova = anova_by_component(*model, y);
  const std::optional<FixedEffects> fixed = FixedEffects::fit(options.design, terms, y);
  detail.influence = find_influence(terms, y, fixed);
  if (!fixed) return detail;
  detail.residual_df = fixed->residual_df();
  detail.contrasts = fixed->contrasts(options.confidence);
  detail.spread = check_spreads(options.design, terms, *fixed);
  return detail;
}

}  // namespace holdfast
