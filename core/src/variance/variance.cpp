#include "holdfast/variance.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "pipeline/transform_plan.hpp"
#include "support/false_discovery.hpp"
#include "support/memory.hpp"
#include "support/parallel.hpp"
#include "support/statistics.hpp"
#include "variance/design.hpp"
#include "variance/feature_fit.hpp"

namespace holdfast {

namespace {

using namespace mixed;

constexpr int histogram_bins = 25;
constexpr Index block_values = Index{1} << 19;

void check_method(const VarianceOptions& options, const Model& model, const DesignReport& design) {
  if (options.method != VarianceMethod::anova) return;
  if (model.fixed_count() > 1) throw InputError("The ANOVA formulas take no fixed covariates. Use the method reml.");
  if (!design.balanced) {
    throw InputError(
        "The design is unbalanced: its cells are empty or unequally filled, so the ANOVA formulas do not hold. Use the "
        "method reml.");
  }
  if (options.intervals) throw InputError("Intervals come from a likelihood. Use the method reml or ml for them.");
}

/// Features that lack the same samples share a model, so they are fitted together, at most `size` at a time.
std::vector<Indices> make_batches(const Matrix& table, const Terms& terms, int size) {
  std::vector<Indices> batches;
  std::map<std::string, std::size_t> open_batch;
  for (int j = 0; j < table.cols(); ++j) {
    std::string gaps;
    if (!std::isfinite(table.col(j).sum())) {
      gaps.resize(terms.samples() / 8 + 1);
      for (int i = 0; i < terms.samples(); ++i) {
        if (!std::isfinite(table(terms.rows[i], j))) gaps[i / 8] = static_cast<char>(gaps[i / 8] | 1 << i % 8);
      }
    }
    const auto [entry, is_new] = open_batch.try_emplace(std::move(gaps));
    if (is_new || std::ssize(batches[entry->second]) == size) {
      entry->second = batches.size();
      batches.emplace_back();
    }
    batches[entry->second].push_back(j);
  }
  return batches;
}

void fit_batch(const Matrix& table, const Indices& batch, const Terms& all, const Model& whole,
               const VarianceOptions& options, std::span<FeatureVariance> fits) {
  const Indices present = all.present_in(table.col(batch.front()).data());
  const auto n = static_cast<int>(present.size());
  const bool complete = n == all.samples();
  const std::optional<Model> part = complete || n < 3 ? std::nullopt : identify(all.restricted(present));
  if (!complete && !part) {
    for (const int j : batch) fits[j] = unfitted(FitStatus::too_few_values, n, whole.components.size(), options);
    return;
  }
  FeatureFitter fitter(complete ? whole : *part, whole.components, options);
  Vector values(n);
  for (const int j : batch) {
    const double* const feature = table.col(j).data();
    for (int i = 0; i < n; ++i) values[i] = feature[all.rows[present[i]]];
    fits[j] = fitter.fit(values);
  }
}

/// Fills in the q-values, and counts the discoveries.
std::optional<int> adjust_tests(std::vector<FeatureVariance>& fits, std::size_t c) {
  std::vector<double> p;
  for (const FeatureVariance& fit : fits) {
    if (fit.p[c]) p.push_back(*fit.p[c]);
  }
  if (p.empty()) return std::nullopt;
  const Vector q = benjamini_hochberg(as_vector(p));
  for (Index next = 0; FeatureVariance& fit : fits) {
    if (fit.p[c]) fit.q[c] = q[next++];
  }
  return static_cast<int>((q.array() <= 0.05).count());
}

FractionSummary summarise(const std::vector<FeatureVariance>& fits, std::size_t c) {
  FractionSummary summary{};
  summary.histogram.resize(histogram_bins);
  std::vector<double> fractions;
  for (const FeatureVariance& fit : fits) {
    if (!fit.fractions[c]) continue;
    const double fraction = fractions.emplace_back(*fit.fractions[c]);
    ++summary.histogram[static_cast<int>(std::clamp(fraction * histogram_bins, 0.0, histogram_bins - 1.0))];
    if (fraction <= 0) ++summary.zero;
  }
  summary.features = static_cast<int>(fractions.size());
  if (fractions.empty()) return summary;
  const auto values = as_vector(fractions);
  summary.mean = values.mean();
  summary.p5 = quantile(values, 0.05);
  summary.p25 = quantile(values, 0.25);
  summary.median = median(values);
  summary.p75 = quantile(values, 0.75);
  summary.p95 = quantile(values, 0.95);
  return summary;
}

}  // namespace

VarianceComponents variance_components(const FeatureSource& table, const VarianceOptions& options,
                                       const Execution& execution) {
  require_samples(options.design, table.samples());
  const Terms terms = make_terms(options.design);
  const Model model = checked_model(options.design, terms);
  VarianceComponents result{{}, report_design(options.design, terms, model), {}, {}, {}};
  check_method(options, model, result.design);

  const double columns = ColumnPlan(model).response + 4;
  const double scratch = 100 * columns * columns;
  const auto features = static_cast<double>(table.features());
  const double per_sample = 8.0 * model.fixed_count() * (model.parameters() + 3) + 50.0 * model.parameters() + 128;
  const auto each_thread = [&](double samples) { return scratch + samples * per_sample; };
  const auto results = [&](double /*samples*/) { return features * (200 + 120.0 * terms.residual); };
  const Execution limited = within_budget(execution, table.samples(), results, each_thread);
  const int threads = limited.threads();
  const Index width = std::max<Index>(block_values / table.samples(), Index{16} * threads);
  const TransformPlan plan(table, options.transform);
  result.transform = plan.transform();

  // A batch should take a few tens of milliseconds at most, to keep progress and cancelling prompt.
  const double work = (options.intervals ? 100 : 15) * columns * columns * columns + 20.0 * terms.samples();
  const auto batch_size =
      static_cast<int>(std::clamp(5e7 / work, 1.0, static_cast<double>(std::min<Index>(64, width / threads / 4))));
  result.features.resize(table.features());
  table.for_each_block(width, [&](Index first, Matrix& block) {
    plan.apply(block);
    const std::vector<Indices> batches = make_batches(block, terms, batch_size);
    const auto fits = std::span(result.features).subspan(first);
    const Execution part = limited.stage("Fitting features", static_cast<double>(first) / features,
                                         static_cast<double>(first + block.cols()) / features);
    for_each_index(static_cast<int>(batches.size()), part,
                   [&](int b) { fit_batch(block, batches[b], terms, model, options, fits); });
  });

  for (std::size_t c = 0; c < model.components.size(); ++c) {
    result.summaries.push_back(summarise(result.features, c));
    result.summaries.back().discoveries = adjust_tests(result.features, c);
  }
  if (options.method == VarianceMethod::anova) {
    const Anova anova = *Anova::of(model);
    Indices& df = result.degrees_of_freedom.emplace();
    for (const Component& component : model.components) df.push_back(anova.df(component.parameters.front()));
  }
  return result;
}

}  // namespace holdfast
