#include "sources/contrasts.hpp"

#include <algorithm>
#include <utility>

#include "cluster/method.hpp"
#include "sources/comparison.hpp"
#include "support/parallel.hpp"
#include "support/running_mean.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

using enum InstabilitySource;
using Contrasts = std::vector<SourceContrast>;

Contrasts each_contrast(InstabilitySource source, Index count, const Execution& execution,
                        const std::function<void(int, SourceContrast&)>& fill) {
  Contrasts contrasts(count);
  for_each_index(static_cast<int>(count), execution, [&contrasts, source, fill](int index) {
    contrasts[index].source = source;
    fill(index, contrasts[index]);
  });
  return contrasts;
}

Clusterer baseline_clusterer(const SourceDesign& design, int starts) {
  return make_clusterer(design.prepared().space, design.options().pipeline.algorithm, starts);
}

KRange baseline_k(const SourceDesign& design) { return {design.levels().models[0].k, design.levels().models[0].k}; }

int resample_repeats(const SourceDesign& design) {
  const SourcesOptions& options = design.options();
  return options.resampling.given.empty() ? options.repeats : static_cast<int>(options.resampling.given.size());
}

Contrasts vary_sampling(const SourceDesign& design, const Execution& execution) {
  const Clusterer shared = baseline_clusterer(design, design.options().pipeline.starts);
  return each_contrast(sampling, resample_repeats(design), execution,
                       [&, clusterer = shared](int index, SourceContrast& contrast) {
                         const Indices& members = design.resamples()[index];
                         Random random(design.options().seed, "reference");
                         const auto fits = clusterer(members, baseline_k(design), random);
                         contrast.change = compare_with(design.baseline(), members, fits.front().labels);
                       });
}

/// The baseline again from other seeds, each the best of some starts.
std::vector<Clustering> restart(const SourceDesign& design, int count, int starts, const Execution& execution) {
  std::vector<Clustering> found(count);
  const Indices everyone = all_indices(design.samples());
  for_each_index(count, execution, [&, clusterer = baseline_clusterer(design, starts)](int index) {
    Random random(design.options().seed, "restart", index);
    found[index] = clusterer(everyone, baseline_k(design), random).front();
  });
  return found;
}

Contrasts vary_seed(const SourceDesign& design, const Execution& execution) {
  const SourcesOptions& options = design.options();
  const std::vector<Clustering> found = restart(design, options.repeats, options.pipeline.starts, execution);
  return each_contrast(initialization, options.repeats, {}, [&](int index, SourceContrast& contrast) {
    contrast.change = compare_with(design.baseline(), found[index].labels);
  });
}

Contrasts vary_preprocessing(const SourceDesign& design, const Execution& execution) {
  constexpr int most_drivers = 10;
  const ModelLevel& base = design.levels().models[0];
  const Index count = std::ssize(design.levels().preprocessing) - 1;
  return each_contrast(preprocessing, count, execution, [&](int index, SourceContrast& contrast) {
    contrast.level = index + 1;
    const Space space = make_space(design.points(0, index + 1), base.distance);
    const Labels labels = design.cluster(space, base);
    contrast.change = compare_with(design.baseline(), labels);
    contrast.drivers =
        find_drivers(design.prepared().space.points, space.points, design.baseline(), labels, most_drivers);
    for (Driver& driver : contrast.drivers) driver.feature = design.prepared().report.features[driver.feature];
  });
}

Contrasts vary_model(const SourceDesign& design, const Execution& execution) {
  std::vector<ModelLevel> models = design.levels().models;
  models.insert(models.end(), design.levels().uncrossed_models.begin(), design.levels().uncrossed_models.end());
  return each_contrast(model, std::ssize(models) - 1, execution, [&](int index, SourceContrast& contrast) {
    contrast.level = index + 1;
    design.with_space(0, 0, models[index + 1].distance, {}, [&](const Space& space) {
      contrast.change = compare_with(design.baseline(), design.cluster(space, models[index + 1]));
    });
  });
}

RepeatedSelection summarise_selection(const SourceDesign& design, const FeatureLevel& rule,
                                      std::span<const Indices> columns, std::span<const Labels> labels) {
  Vector times = Vector::Zero(design.prepared().table.cols());
  RunningMean overlap;
  RunningMean ari;
  for (std::size_t one = 0; one < columns.size(); ++one) {
    for (const int column : columns[one]) ++times[column];
    for (std::size_t other = 0; other < one; ++other) {
      overlap.add(set_overlap(columns[one], columns[other]));
      ari.add(adjusted_rand(contingency(labels[one], labels[other])));
    }
  }
  RepeatedSelection selection{rule, {}, {}, *overlap.value(), *ari.value()};
  for (const int column : ascending_order(-times)) {
    if (times[column] == 0) break;
    selection.features.push_back(design.prepared().table_features[column]);
    selection.frequencies.push_back(times[column] / static_cast<double>(columns.size()));
  }
  return selection;
}

/// Each level of features, and then the first rule that selects, repeated on the resamples.
Contrasts vary_features(const SourceDesign& design, SourcesReport& report, const Execution& execution) {
  const Prepared& prepared = design.prepared();
  const std::vector<FeatureLevel>& levels = design.levels().features;
  const FeatureLevel rule = *std::ranges::find_if(levels, [](const FeatureLevel& level) { return level.top > 0; });
  // The reselected level is the first of the repeats.
  const int rules = static_cast<int>(std::ranges::count(levels, false, &FeatureLevel::reselected)) - 1;
  std::vector<Indices> columns(rules + resample_repeats(design));
  std::vector<Labels> labels(columns.size());
  Contrasts contrasts = each_contrast(features, std::ssize(columns), execution, [&](int i, SourceContrast& contrast) {
    if (i < rules) contrast.level = i + 1;
    columns[i] = i < rules ? design.columns(i + 1) : design.reselect(rule, i - rules);
    const FeatureMap map = fit_scaling(prepared.table, columns[i], prepared.rule.scale);
    labels[i] =
        design.cluster(make_space(map.apply(prepared.table), prepared.space.distance), design.levels().models[0]);
    contrast.change = compare_with(design.baseline(), labels[i]);
    contrast.overlap = set_overlap(design.columns(0), columns[i]);
  });
  if (resample_repeats(design) > 1) {
    report.selection =
        summarise_selection(design, rule, std::span(columns).subspan(rules), std::span(labels).subspan(rules));
  }
  return contrasts;
}

ContrastSummary summarise(const SourceDesign& design, std::span<const SourceContrast> contrasts) {
  const InstabilitySource source = contrasts.front().source;
  RunningMean ari;
  RunningMean agreement;
  double min_ari = 1;
  std::vector<RunningMean> switches(design.samples());
  const Indices everyone = all_indices(design.samples());
  for (std::size_t i = 0; i < contrasts.size(); ++i) {
    const Agreement& change = contrasts[i].change;
    ari.add(change.ari);
    agreement.add(change.agreement);
    min_ari = std::min(min_ari, change.ari);
    for (const int sample : source == sampling ? design.resamples()[i] : everyone) ++switches[sample].count;
    for (const int sample : change.switched) ++switches[sample].sum;
  }
  ContrastSummary summary{source, static_cast<int>(contrasts.size()), *ari.value(), min_ari, *agreement.value(), {}};
  for (const RunningMean& rate : switches) summary.switch_rates.push_back(rate.value());
  return summary;
}

}  // namespace

void vary_one_at_a_time(const SourceDesign& design, SourcesReport& report, const Execution& execution) {
  constexpr int single_starts = 100;
  const auto add = [&](Contrasts contrasts, std::size_t uncrossed = 0) {
    const auto crossed = std::span(contrasts).first(contrasts.size() - uncrossed);
    if (!crossed.empty()) report.one_at_a_time.push_back(summarise(design, crossed));
    std::ranges::move(contrasts, std::back_inserter(report.contrasts));
  };
  if (design.varies(sampling)) add(vary_sampling(design, execution.part(0, 0.1)));
  if (design.varies(features)) add(vary_features(design, report, execution.part(0.1, 0.6)));
  add(vary_preprocessing(design, execution.part(0.6, 0.7)));
  if (design.varies(initialization) && method_of(design.options().pipeline.algorithm).starts_at_random) {
    add(vary_seed(design, execution.part(0.7, 0.8)));
    report.solutions =
        distinct_solutions(restart(design, single_starts, 1, execution.part(0.8, 0.9)), design.baseline());
  }
  add(vary_model(design, execution.part(0.9, 1)), design.levels().uncrossed_models.size());
}

}  // namespace holdfast
