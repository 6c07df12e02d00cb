#include "holdfast/consensus.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "consensus/choice.hpp"
#include "consensus/fit.hpp"
#include "inference/outliers.hpp"
#include "inference/separation.hpp"
#include "pipeline/project.hpp"
#include "resample/null_spaces.hpp"
#include "support/memory.hpp"
#include "support/parallel.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// A clusterer's scratch is at most one matrix of distances.
double scratch_bytes(double samples) { return sizeof(double) * samples * samples; }

void check(const ConsensusOptions& options) {
  if (options.pipeline.distances && options.feature_fraction < 1) {
    throw InputError("A distance matrix has no features to subsample. Leave the feature fraction at 1.");
  }
}

bool keeps_table(const ConsensusOptions& options) {
  return options.simulations > 0 && may_need_table(options.pipeline, options.null_model);
}

double peak_bytes(double samples, Index features, const ConsensusOptions& options) {
  const Index held = keeps_table(options) ? features : selected_count(features, options.pipeline);
  const double observed = prepared_bytes(samples, held, options.pipeline) + scratch_bytes(samples) / 4;
  const double shown = std::min<double>(samples, options.matrix_size);
  return observed + 2 * scratch_bytes(samples) + 4 * shown * shown * options.max_k;
}

/// Tests separation without the outliers, and fills in the verdict.
void judge(const Space& space, KRange ks, std::uint64_t seed, ConsensusResult& result, const Execution& execution) {
  Indices kept;
  std::ranges::set_difference(all_indices(space.size()), result.outliers, std::back_inserter(kept));
  const Matrix points = space.points(kept, Eigen::placeholders::all);
  SeparationOptions options{.ks = {ks.least, std::min(ks.most, static_cast<int>(kept.size()) - 2)}, .seed = seed};
  const Separation separation =
      options.ks.count() > 0 ? test_separation(points, options, execution.part(0, 0.6)) : Separation{1, 0};
  result.separation_p = separation.p;
  result.separation_simulations = separation.simulations;
  // Samples spread evenly along one axis are both more separated and more stable than Gaussian ones, yet no groups.
  if (reach_verdict(result) == Verdict::groups) {
    options.against_gradient = true;
    result.gradient_p = test_separation(points, options, execution.part(0.6, 1)).p;
  }
  result.verdict = reach_verdict(result);
}

void score_null_tables(const NullSpaces& nulls, const Resampling& resampling, const ConsensusOptions& options,
                       Matrix& scores, const Execution& execution) {
  const auto score = [&](int index) {
    Random random(options.seed, "null", index);
    const Space space = nulls(random);
    Vector by_k(scores.cols());
    for (Index at = 0; const Coclustering& labels : resampling.cluster(space, random.next_seed())) {
      by_k[at++] = resampling.score(labels);
    }
    return by_k;
  };
  for_each_index(static_cast<int>(scores.rows()) - 1, execution, [&](int index) {
    scores.row(index + 1) = execution.replicate("null", index, [&] { return score(index); });
  });
}

/// Clusters the user's own table. Fills in the fits, the penalised choice and the first row of the scores.
/// `chores` have little to share between threads, so they run beside the summaries of each K.
void fit_table(const Space& space, const Resampling& resampling, const ConsensusOptions& options,
               std::span<const std::function<void()>> chores, Scores& scores, ConsensusResult& result,
               const Execution& execution) {
  const std::vector<Coclustering> labels = resampling.cluster(space, options.seed, execution.part(0, 0.7));
  result.by_k.resize(labels.size());
  for_each_index(static_cast<int>(chores.size() + labels.size()), execution.part(0.7, 1), [&](int task) {
    const int at = task - static_cast<int>(chores.size());
    if (at < 0) {
      chores[task]();
      return;
    }
    const ConsensusFit& fit = result.by_k[at] =
        describe_consensus(at + 2, labels[at].counts(), resampling, options.matrix_size);
    scores.values(0, at) = options.objective == Objective::entropy ? fit.entropy : fit.pac;
  });
  link_fits(result.by_k);
  const auto likelihood = [&](int k) {
    Random random(options.seed, "full data", k);
    const Clustering full = cluster_all(space, options.pipeline.algorithm, k, options.pipeline.starts, random);
    return log_likelihood(full.labels, labels[k - 2].counts(), resampling);
  };
  result.penalised = choose_by_penalty(scores, likelihood, result.by_k);
}

}  // namespace

ConsensusResult consensus(const FeatureSource& table, const ConsensusOptions& options, const Execution& execution) {
  check(options);
  const Execution limited = within_budget(
      execution, table.samples(), [&](double samples) { return peak_bytes(samples, table.features(), options); });
  const auto samples = static_cast<int>(table.samples());
  const Resampling resampling(samples, options);
  const int simulations = options.pipeline.distances ? 0 : options.simulations;
  const bool separates = options.separation && !options.pipeline.distances;

  // Shares of the work, counted in null tables.
  const double work = 3 + simulations + (separates ? 60 : 0);
  const Execution measuring = limited.stage("Measuring distances", 0, 1 / work);
  const Prepared prepared = keeps_table(options) ? prepare(table.read_all(), options.pipeline, measuring)
                                                 : prepare_selected(table, options.pipeline, measuring);

  ConsensusResult result{};
  Scores scores{options.objective, resampling.least_score(), Matrix(simulations + 1, resampling.ks().count())};
  NullSpaces nulls;
  const std::array<std::function<void()>, 3> chores{
      [&] {
        if (simulations == 0) return;
        nulls = null_spaces(prepared, options.null_model, options.pipeline.algorithm, options.feature_fraction < 1,
                            options.seed);
      },
      [&] { result.projection = project(prepared.space); },
      [&] { result.outliers = find_outliers(prepared.space.distances); },
  };
  fit_table(prepared.space, resampling, options, chores, scores, result,
            limited.stage("Clustering subsamples", 1 / work, 3 / work).each_taking(2 * scratch_bytes(samples)));
  result.best_k = result.penalised.k;
  if (simulations > 0) {
    const double bytes = null_space_bytes(prepared, options.null_model) + scratch_bytes(samples) / 2;
    score_null_tables(
        std::exchange(nulls, {}), resampling, options, scores.values,
        limited.stage("Clustering tables with no groups", 3 / work, (3 + simulations) / work).each_taking(bytes));
    compare_with_nulls(scores, result.by_k);
    result.best_k = most_stable_k(scores, result.by_k);
    result.stability_p = stability_p(scores);
  }
  if (separates) {
    judge(prepared.space, resampling.ks(), options.seed, result,
          limited.stage("Testing separation", (3 + simulations) / work, 1));
  }
  result.subsample_size = resampling.subsample_size();
  result.pairs_never_drawn = samples * (samples - 1) / 2 - resampling.pairs();
  result.preparation = prepared.report;
  return result;
}

}  // namespace holdfast
