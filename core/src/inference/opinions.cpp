#include "holdfast/opinions.hpp"

#include <string>
#include <utility>

#include "cluster/clusterer.hpp"
#include "cluster/partition.hpp"
#include "inference/clest.hpp"
#include "inference/sigclust.hpp"
#include "pipeline/prepare.hpp"
#include "support/memory.hpp"

namespace holdfast {
namespace {

void check_input(const FeatureSource& table, const OpinionOptions& options) {
  if (options.pipeline.distances) {
    throw InputError("SigClust and Clest need features, and this is a distance matrix. Use stability instead.");
  }
  const std::string samples = std::to_string(table.samples());
  if (options.labels.empty() && options.k >= table.samples())
    throw InputError("With " + samples + " samples, choose a smaller K.");
  if (!options.labels.empty() && std::ssize(options.labels) != table.samples()) {
    throw InputError("Give one label for each of the " + samples + " samples.");
  }
}

}  // namespace

Opinions opinions(const FeatureSource& table, const OpinionOptions& options, const Execution& execution) {
  check_input(table, options);
  const Execution limited = within_budget(execution, table.samples(), [&](double samples) {
    return prepared_bytes(samples, selected_count(table.features(), options.pipeline), options.pipeline) +
           40 * samples * samples;
  });
  const Prepared prepared = prepare_selected(table, options.pipeline, limited.stage("Measuring distances", 0, 0.02));
  Opinions result{options.labels, {}, {}, prepared.report};
  Random random(options.seed, "opinions");
  if (result.labels.empty()) {
    result.labels =
        cluster_all(prepared.space, options.pipeline.algorithm, options.k, options.pipeline.starts, random).labels;
  }

  const std::vector<Indices> clusters = clusters_of(result.labels);
  const int k = options.sigclust_simulations > 0 ? static_cast<int>(clusters.size()) : 0;
  const double pairs = k * (k - 1) / 2.0;
  const Execution testing = limited.stage("Running SigClust", 0.02, 0.75);
  for (int a = 0, done = 0; a < k; ++a) {
    for (int b = a + 1; b < k; ++b, ++done) {
      if (clusters[a].empty() || clusters[b].empty()) continue;
      SigClustPair pair = sigclust(prepared.space.points, clusters[a], clusters[b], options.sigclust_simulations,
                                   random.next_seed(), testing.part(done / pairs, (done + 1) / pairs));
      pair.a = a;
      pair.b = b;
      result.sigclust.push_back(std::move(pair));
    }
  }
  result.clest = clest(prepared.space.points, options, limited.stage("Running Clest", 0.75, 1));
  return result;
}

}  // namespace holdfast
