#include "inference/markers/gate.hpp"

#include <algorithm>
#include <cmath>

#include "inference/markers/compare.hpp"
#include "inference/markers/groups.hpp"
#include "inference/separation.hpp"

namespace holdfast::marker {
namespace {

double separation_p(const Matrix& points, LabelsView labels, double level, const Reclustering& reclustering,
                    const Execution& execution) {
  SeparationOptions options;
  options.labels = by_first_appearance(labels);
  options.ks = {cluster_count(options.labels), cluster_count(options.labels)};
  options.algorithm = reclustering.algorithm;
  options.starts = reclustering.starts;
  options.simulations = std::max(options.simulations, static_cast<int>(std::ceil(5 / level)) - 1);
  options.level = level;
  options.seed = reclustering.seed;
  const double p = test_separation(points, options, execution.part(0, 0.8)).p;
  if (p < level / 3 || p > 2 * level) return p;
  // Near the level, the seed would decide between all the markers and none.
  options.simulations = 5 * options.simulations + 4;
  return test_separation(points, options, execution.part(0.8, 1)).p;
}

double pair_p(const Matrix& points, const Labels& labels, const PairTest& pair, double level,
              const Reclustering& reclustering, const Execution& execution) {
  Indices members;
  for (int i = 0; i < std::ssize(labels); ++i) {
    if (labels[i] == pair.a || labels[i] == pair.b) members.push_back(i);
  }
  return separation_p(rows_of(points, members), entries_of(labels, members), level, reclustering, execution);
}

}  // namespace

Gate pass_gate(const Matrix& points, const Labels& labels, double level, const Reclustering& reclustering,
               const Execution& execution) {
  Gate gate{std::nullopt, all_indices(cluster_count(labels)), pairs_of(labels)};
  if (gate.pairs.empty()) return gate;
  const bool single_pair = gate.pairs.size() == 1;
  const double first_part = single_pair ? 1 : 0.4;
  gate.p = separation_p(points, labels, level, reclustering, execution.part(0, first_part));
  std::erase_if(gate.pairs, [&](const PairTest& pair) {
    return *gate.p > level || Contrast(labels, pair.a, pair.b).fewest_samples() < fewest_in_cluster;
  });
  if (single_pair && !gate.pairs.empty()) gate.pairs.front().p = gate.p;

  Labels merged = labels;
  double done = first_part;
  while (!gate.pairs.empty()) {
    const double step = 0.8 * (1 - done) / static_cast<double>(gate.pairs.size());
    for (PairTest& pair : gate.pairs) {
      if (pair.p) continue;
      pair.p = pair_p(points, merged, pair, level, reclustering, execution.part(done, done + step));
      done += step;
    }
    const PairTest closest = std::ranges::max(gate.pairs, {}, &PairTest::p);
    // Every pair has to pass, which takes no correction for their number (Berger 1982).
    if (*closest.p <= level) return gate;
    std::ranges::replace(merged, closest.b, closest.a);
    std::ranges::replace(gate.group_of, closest.b, closest.a);
    std::erase_if(gate.pairs, [&](const PairTest& pair) { return pair.a == closest.b || pair.b == closest.b; });
    for (PairTest& pair : gate.pairs) {
      if (pair.a == closest.a || pair.b == closest.a) pair.p.reset();
    }
  }
  // With nothing left to test, the clusters are reported as they were.
  gate.group_of = all_indices(cluster_count(labels));
  return gate;
}

}  // namespace holdfast::marker
