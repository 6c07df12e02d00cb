#include "holdfast/stability.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cluster/assign.hpp"
#include "cluster/method.hpp"
#include "pipeline/prepare.hpp"
#include "pipeline/project.hpp"
#include "stability/cohesion.hpp"
#include "stability/draws.hpp"
#include "stability/tally.hpp"
#include "support/memory.hpp"
#include "support/parallel.hpp"
#include "support/running_mean.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

bool adds_noise(const StabilityOptions& options) { return options.resampling.perturbation == Perturbation::noise; }

void check(const StabilityOptions& options, Index samples) {
  if (options.algorithms.empty()) throw InputError("Name at least one algorithm.");
  check_resampled_clusters(static_cast<int>(samples), options.k.value_or(2));
  if (adds_noise(options) && options.pipeline.distances) {
    throw InputError("Noise is added to features, and this is a distance matrix. Perturb by subsample or bootstrap.");
  }
}

Execution within_memory(const FeatureSource& table, const StabilityOptions& options, const Execution& execution) {
  const Index selected = selected_count(table.features(), options.pipeline);
  const auto features = static_cast<double>(selected);
  const auto resamples = static_cast<double>(std::max<std::size_t>(options.resamples, options.resampling.given.size()));
  const auto shared = [&](double samples) {
    const auto algorithms = static_cast<double>(options.algorithms.size());
    const double matrix_size = std::min<double>(samples, options.matrix_size);
    return prepared_bytes(samples, selected, options.pipeline) + samples * resamples * (9 + algorithms) +
           4 * algorithms * matrix_size * matrix_size;
  };
  const auto each_thread = [&](double samples) {
    double most = 8 * samples * samples;  // The projection's.
    for (const Algorithm algorithm : options.algorithms) {
      most = std::max(most, clustering_bytes(algorithm, samples, features));
    }
    return most + (adds_noise(options) ? 8 * samples * (samples + 3 * features) : 0);
  };
  return within_budget(execution, table.samples(), shared, each_thread);
}

/// A bootstrap holds a pair only 40% of the time, so the usual threshold would leave no pair to judge by.
double usual_min_coverage(std::span<const int> sizes, double samples) {
  RunningMean coverage;
  for (const double size : sizes) coverage.add(size * (size - 1) / (samples * (samples - 1)));
  return *coverage.value() >= 0.55 ? 0.5 : std::floor(*coverage.value() * 50) / 100;
}

struct Replicates {
  const Space* space;
  const StabilityOptions* options;
  int k;
  std::span<const Indices> resamples;

  [[nodiscard]] Random random_for(int index) const { return {options->seed, "start", index}; }

  void on_subsets(StabilityTally& tally, const Execution& execution) const {
    constexpr int together = 25;
    std::vector<Labels> found(resamples.size());
    cluster_subsets(
        *space, tally.algorithm(), options->pipeline.starts, resamples, {k, k},
        [&](int index) { return random_for(index); },
        [&](int index, auto clusterings) { found[index] = by_first_appearance(clusterings.front().labels); },
        execution.part(0, 0.85));
    for_each_batch(static_cast<int>(resamples.size()), together, execution.part(0.85, 1), [&](int first, int size) {
      std::vector<Matrix> sums =
          distance_sums(*space, resamples.subspan(first, size), std::span(found).subspan(first, size));
      for (int at = 0; at < size; ++at) tally.record(first + at, found[first + at], std::move(sums[at]));
    });
  }

  void with_noise(std::span<StabilityTally> tallies, const Execution& execution) const {
    const Matrix& points = space->points;
    Vector spreads(points.cols());
    for (Index j = 0; j < points.cols(); ++j) spreads[j] = options->noise * std::sqrt(variance(points.col(j)));
    for_each_index(static_cast<int>(resamples.size()), execution, [&](int index) {
      Random random(options->seed, "noise", index);
      const Space noisy =
          make_space(points + random.normals(points.rows(), points.cols()) * spreads.asDiagonal(), space->distance);
      for (StabilityTally& tally : tallies) {
        Random starts = random_for(index);
        const Clusterer clusterer = make_clusterer(noisy, tally.algorithm(), options->pipeline.starts);
        const Labels found = by_first_appearance(clusterer(resamples[index], {k, k}, starts).front().labels);
        tally.record(index, found, distance_sums(noisy, resamples[index], found));
      }
    });
  }
};

/// The part of the work for one of several algorithms.
Execution share_of(const Execution& execution, std::size_t index, std::size_t count) {
  const auto share = [&](std::size_t done) { return static_cast<double>(done) / static_cast<double>(count); };
  return execution.part(share(index), share(index + 1));
}

}  // namespace

StabilityReport stability(const FeatureSource& table, const StabilityOptions& options, const Execution& execution) {
  check(options, table.samples());
  const Execution limited = within_memory(table, options, execution);
  const Prepared prepared = prepare_selected(table, options.pipeline, execution.stage("Measuring distances", 0, 0.1));
  const Space& space = prepared.space;
  const int starts = options.pipeline.starts;

  StabilityReport report;
  report.preparation = prepared.report;
  report.projection = project(space);
  report.k = settle_k(options.k, space, options.algorithms.front(), starts, options.seed);
  const std::vector<Indices> resamples =
      draw_resamples(options.resampling, space.size(), report.k, options.resamples, options.seed);
  for (const Indices& members : resamples) report.resample_sizes.push_back(static_cast<int>(members.size()));
  report.min_coverage = options.min_coverage.value_or(usual_min_coverage(report.resample_sizes, space.size()));

  const Indices id_ranks = options.id_ranks.empty() ? all_indices(space.size()) : options.id_ranks;
  std::vector<StabilityTally> tallies;
  tallies.reserve(options.algorithms.size());
  for (const Algorithm algorithm : options.algorithms) {
    tallies.emplace_back(space, algorithm, reference_labels(space, algorithm, report.k, starts, options.seed),
                         resamples, id_ranks);
  }
  const Replicates replicates{&space, &options, report.k, resamples};
  const Execution clustering = limited.stage("Clustering resamples", 0.1, 0.9);
  if (adds_noise(options)) {
    replicates.with_noise(tallies, clustering);
  } else {
    for (std::size_t a = 0; a < tallies.size(); ++a) {
      replicates.on_subsets(tallies[a], share_of(clustering, a, tallies.size()));
    }
  }

  const Counts drawn = count_draws(space.size(), resamples, execution.silent());
  for (std::size_t a = 0; a < tallies.size(); ++a) {
    const Execution counting = share_of(execution.stage("Counting pairs", 0.9, 1), a, tallies.size());
    report.specifications.push_back(std::move(tallies[a]).finish(drawn, report.min_coverage, options, counting));
  }
  for (AlgorithmStability& one : report.specifications) {
    for (const AlgorithmStability& other : report.specifications) {
      one.ari_with.push_back(adjusted_rand(contingency(one.labels, other.labels)));
    }
  }
  return report;
}

}  // namespace holdfast
