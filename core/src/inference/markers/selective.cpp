#include <utility>

#include "inference/markers/methods.hpp"
#include "inference/selective/tests.hpp"
#include "support/parallel.hpp"
#include "support/random.hpp"

namespace holdfast::marker {
namespace {

std::unique_ptr<selective::Event> cluster(const Space& space, const MarkersOptions& options) {
  constexpr int most_steps = 50;
  if (options.pipeline.algorithm != Algorithm::kmeans) {
    return selective::tree_event(space.distances.cwiseAbs2(), options.pipeline.algorithm, options.k);
  }
  std::vector<Indices> starts(options.pipeline.starts);
  for (int index = 0; Indices& start : starts) {
    start = Random(options.seed, "lloyd", index++).subset(space.size(), options.k);
  }
  return selective::lloyd_event(space.points, starts, most_steps);
}

}  // namespace

MarkersResult selective_markers(Matrix table, const MarkersOptions& options, const Execution& execution) {
  const Prepared prepared = prepare(std::move(table), options.pipeline, execution.stage("Clustering", 0, 0.05));
  const selective::Noise noise(prepared, options.noise, execution.stage("Clustering", 0.05, 0.1));
  const auto event = cluster(prepared.space, options);
  MarkersResult result = result_for(prepared.report, event->labels());
  result.sigma = noise.sigma();

  std::vector<selective::ClusterPair> pairs;
  for (PairTest& pair : result.pairs) {
    pair = pairs.emplace_back(prepared, *event, noise, pair.a, pair.b).test_all_features();
  }
  const auto features = static_cast<int>(prepared.table.cols());
  result.tests.resize(pairs.size() * features);
  for_each_index(features, execution.stage("Testing features", 0.1, 1), [&](int j) {
    const selective::Direction following = noise.following(j);
    for (int at = 0; const selective::ClusterPair& pair : pairs) {
      result.tests[at++ * features + j] = pair.test_feature(j, following, options.fdr);
    }
  });
  name_features(result, prepared.table_features);
  return result;
}

}  // namespace holdfast::marker
