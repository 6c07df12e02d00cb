// Times the core alone on one thread, and is built both natively and to wasm for native.bench.mjs.
// Arguments: samples, features, and the name of a job. With none, it lists the jobs.

#include <chrono>
#include <cstdio>
#include <map>
#include <tuple>

#include "holdfast/calibrate.hpp"
#include "holdfast/consensus.hpp"
#include "holdfast/opinions.hpp"
#include "holdfast/sources.hpp"
#include "holdfast/stability.hpp"
#include "holdfast/variance.hpp"
#include "scenarios.hpp"

namespace {

using namespace holdfast;
using enum Algorithm;
using Job = std::function<void(const Matrix&)>;

template <class Analysis, class Options>
Job job(Analysis analysis, const Options& options) {
  return [analysis, options](const Matrix& table) { std::ignore = analysis(table, options, Execution()); };
}

Job consensus_by(Algorithm algorithm, Distance distance = Distance::euclidean) {
  const PipelineOptions pipeline{.distance = distance, .algorithm = algorithm};
  return job(consensus, ConsensusOptions{.pipeline = pipeline, .simulations = 0, .separation = false});
}

MarkersOptions tests_by(MarkerMethod method, Algorithm algorithm) {
  return {.pipeline = {.algorithm = algorithm}, .method = method, .k = 3};
}

void split_variance(const Matrix& table) {
  VarianceDesign design{{{"cohort", true, {}}, {"platform", true, {}}}, {{0}, {1}}, {}};
  for (int i = 0; i < table.rows(); ++i) {
    design.columns[0].values.emplace_back(i % 7);
    design.columns[1].values.emplace_back(i % 4);
  }
  std::ignore = variance_components(table, {.design = design}, {});
}

std::map<std::string, Job> all_jobs() {
  return {
      {"consensus, 19 nulls", job(consensus, ConsensusOptions{.simulations = 19})},
      {"consensus, kmeans", consensus_by(kmeans)},
      {"consensus, ward", consensus_by(ward)},
      {"consensus, spectral", consensus_by(spectral)},
      {"consensus, mixture", consensus_by(mixture)},
      {"consensus, manhattan", consensus_by(pam, Distance::manhattan)},
      {"consensus, spearman", consensus_by(pam, Distance::spearman)},
      {"stability", job(stability, StabilityOptions{})},
      {"sources", job(sources, SourcesOptions{})},
      {"markers, gated", job(markers, tests_by(MarkerMethod::gated, kmeans))},
      {"markers, selective", job(markers, tests_by(MarkerMethod::selective, ward))},
      {"markers, split", job(markers, tests_by(MarkerMethod::split, kmeans))},
      {"calibrate",
       job(calibrate, CalibrateOptions{.markers = tests_by(MarkerMethod::gated, kmeans), .simulations = 5})},
      {"opinions", job(opinions, OpinionOptions{.sigclust_simulations = 100, .clest_simulations = 2})},
      {"variance", split_variance},
  };
}

/// At least twice, since wasm is optimised only once it has run.
double fastest(const Job& work, const Matrix& table) {
  using Clock = std::chrono::steady_clock;
  std::chrono::duration<double> best = Clock::duration::max();
  const auto end = Clock::now() + std::chrono::milliseconds(800);
  for (int run = 0; run < 2 || Clock::now() < end; ++run) {
    const auto start = Clock::now();
    work(table);
    best = std::min<std::chrono::duration<double>>(best, Clock::now() - start);
  }
  return best.count();
}

}  // namespace

int main(int count, char** words) try {
  if (count < 4) {
    for (const auto& [name, work] : all_jobs()) std::puts(name.c_str());
    return 0;
  }
  const int features = std::stoi(words[2]);
  Random random(1, "benchmark");
  const double shift = 8 / std::sqrt(std::min(features, 2000) + 50);
  const Matrix table = scenarios::planted(shift, random, std::stoi(words[1]), features, 5);
  std::printf("%g\n", fastest(all_jobs().at(words[3]), table));
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
