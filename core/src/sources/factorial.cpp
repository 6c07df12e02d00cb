#include "sources/factorial.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "cluster/assign.hpp"
#include "cluster/method.hpp"
#include "sources/comparison.hpp"
#include "sources/decomposition.hpp"
#include "support/parallel.hpp"
#include "support/running_mean.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

using enum InstabilitySource;

/// In the order of the bits of a term. Sampling is first, so that a specification's runs are consecutive.
constexpr std::array crossed = {sampling, model, preprocessing, features};

Maybe& entry(BySource& numbers, InstabilitySource source) {
  constexpr std::array fields = {&BySource::sampling, &BySource::features, &BySource::preprocessing,
                                 &BySource::initialization, &BySource::model};
  return numbers.*fields[static_cast<std::size_t>(source)];
}

std::vector<InstabilitySource> sources_of(Index term) {
  if (term == 0) return {initialization};
  std::vector<InstabilitySource> involved;
  for (std::size_t bit = 0; bit < crossed.size(); ++bit) {
    if ((term >> bit & 1) != 0) involved.push_back(crossed[bit]);
  }
  std::ranges::sort(involved);
  return involved;
}

/// The main effects and interactions of the sources that vary.
std::vector<FactorialTerm> terms_of(const SourceDesign& design, const Vector& effects) {
  const double total = effects.sum();
  std::vector<FactorialTerm> terms;
  for (Index term = 0; term < effects.size(); ++term) {
    const std::vector<InstabilitySource> involved = sources_of(term);
    if (!std::ranges::all_of(involved, [&](InstabilitySource source) { return design.varies(source); })) continue;
    terms.push_back({involved, effects[term], total > 0 ? effects[term] / total : 0});
  }
  return terms;
}

VarianceSplit split_of(const SourceDesign& design, const Vector& effects) {
  const auto add = [](Maybe& sum, double value) { sum = sum.value_or(0) + value; };
  VarianceSplit split;
  split.total_variance = effects.sum();
  for (const auto& [involved, variance, share] : terms_of(design, effects)) {
    add(involved.size() == 1 ? entry(split.shares, involved[0]) : split.shares.interactions, share);
    for (const InstabilitySource source : involved) {
      add(entry(split.attributed, source), share / static_cast<double>(involved.size()));
    }
    const bool by_chance = involved[0] == sampling || involved[0] == initialization;
    (by_chance ? split.within_specifications : split.between_specifications) += variance;
  }
  double largest = 0;
  for (const InstabilitySource source : {sampling, features, preprocessing, initialization, model}) {
    if (entry(split.attributed, source).value_or(0) <= largest) continue;
    largest = *entry(split.attributed, source);
    split.main_source = source;
  }
  return split;
}

/// Runs the models that measure by this space's distance, on every resample and from every seed.
void run_models(const SourceDesign& design, const Space& space, int first_run, FactorialLabels& runs,
                const Execution& execution) {
  const SourceLevels& levels = design.levels();
  Indices chosen = all_indices(std::ssize(levels.models));
  std::erase_if(chosen, [&](int m) { return levels.models[m].distance != space.distance; });
  std::map<Algorithm, Clusterer> clusterers;
  for (const int m : chosen) {
    const Algorithm algorithm = levels.models[m].algorithm;
    if (!clusterers[algorithm])
      clusterers[algorithm] = make_clusterer(space, algorithm, design.options().pipeline.starts);
  }
  const Indices everyone = all_indices(design.samples());
  const int jobs = static_cast<int>(chosen.size()) * levels.resamples;
  for_each_index(jobs, execution, [&, clusterers](int job) {
    // The mixture is listed last and takes longest, so threads finish together if it goes first.
    const int m = chosen[(jobs - 1 - job) / levels.resamples];
    const int resample = job % levels.resamples;
    const ModelLevel& level = levels.models[m];
    const Indices& members = design.varies(sampling) ? design.resamples()[resample] : everyone;
    Labels found;
    Labels labels;
    for (int seed = 0; seed < levels.seeds; ++seed) {
      if (seed == 0 || method_of(level.algorithm).starts_at_random) {
        Random random(design.options().seed, "start", resample * levels.seeds + seed);
        const auto fits = clusterers.at(level.algorithm)(members, {level.k, level.k}, random);
        if (std::exchange(found, by_first_appearance(fits.front().labels)) != found) {
          labels = assign_rest(space, level.algorithm, members, found);
        }
      }
      runs.record(first_run + (m * levels.resamples + resample) * levels.seeds + seed, labels);
    }
  });
}

/// One space is alive at a time, and the threads share it.
FactorialLabels run_all(const SourceDesign& design, const Execution& execution) {
  const SourceLevels& levels = design.levels();
  const auto count = [](const auto& list) { return static_cast<int>(list.size()); };
  const int variants = count(levels.preprocessing);
  FactorialLabels runs(design.samples(), {levels.resamples, count(levels.models), variants, count(levels.features)},
                       levels.seeds);
  std::set<Distance> distances;
  for (const ModelLevel& level : levels.models) distances.insert(level.distance);
  const int tables = count(levels.features) * variants;
  const double spaces = tables * count(distances);
  for (int table = 0, done = 0; table < tables; ++table) {
    for (const Distance distance : distances) {
      const Execution part = execution.part(done / spaces, (done + 1) / spaces);
      design.with_space(table / variants, table % variants, distance, part.part(0, 0.3), [&](const Space& space) {
        run_models(design, space, table * (runs.runs() / tables), runs, part.part(0.3, 1));
      });
      ++done;
    }
  }
  return runs;
}

std::vector<SpecificationFit> fit_specifications(const SourceDesign& design, const FactorialLabels& runs) {
  const SourceLevels& levels = design.levels();
  const int models = static_cast<int>(levels.models.size());
  const int variants = static_cast<int>(levels.preprocessing.size());
  Vector ari(levels.resamples * levels.seeds);
  std::vector<SpecificationFit> fits;
  for (int index = 0, run = 0; run < runs.runs(); ++index) {
    Indices switches(design.samples());
    for (double& value : ari) {
      const Agreement change = compare_with(design.baseline(), runs.labels(run++));
      value = change.ari;
      for (const int sample : change.switched) ++switches[sample];
    }
    Indices switched = all_indices(design.samples());
    std::erase_if(switched, [&](int sample) { return 2 * switches[sample] <= ari.size(); });
    fits.push_back({index / models / variants, index / models % variants, index % models, ari.mean(), ari.minCoeff(),
                    ari.maxCoeff(), switched});
  }
  return fits;
}

/// If labels were shuffled afresh in each run, a pair that shares a cluster with chance c would have variance c(1 - c).
double agreement_of_runs(const FactorialLabels& runs, double total_variance) {
  if (total_variance == 0) return 1;
  RunningMean together;
  for (int run = 0; run < runs.runs(); ++run) {
    const Labels labels = runs.labels(run);
    const auto count = static_cast<double>(labels.size());
    together.add(pairs_within(contingency(labels, labels)) / (count * (count - 1) / 2));
  }
  return 1 - total_variance / (*together.value() * (1 - *together.value()));
}

}  // namespace

void cross_sources(const SourceDesign& design, SourcesReport& report, const Execution& execution) {
  const FactorialLabels runs = run_all(design, execution.stage("Crossing the choices", 0, 0.95));
  const Matrix effects = runs.decompose(execution.stage("Splitting the variance", 0.95, 1));
  const Vector overall = effects.rowwise().mean();
  report.runs = runs.runs();
  report.overall = split_of(design, overall);
  report.run_agreement = agreement_of_runs(runs, report.overall.total_variance);
  report.terms = terms_of(design, overall);
  std::ranges::stable_sort(report.terms, std::greater(), &FactorialTerm::variance);
  for (const Indices& cluster : clusters_of(design.baseline())) {
    report.by_cluster.push_back(split_of(design, effects(Eigen::placeholders::all, Members(cluster)).rowwise().mean()));
  }
  for (const auto& sample : effects.colwise()) report.by_sample.push_back(split_of(design, sample));
  report.specifications = fit_specifications(design, runs);
}

}  // namespace holdfast
