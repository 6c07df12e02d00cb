#include "inference/separation.hpp"

#include <algorithm>
#include <utility>

#include "cluster/kmeans.hpp"
#include "cluster/partition.hpp"
#include "inference/gaussianise.hpp"
#include "resample/cut_tables.hpp"
#include "resample/monte_carlo.hpp"
#include "resample/null_tables.hpp"
#include "support/linalg.hpp"
#include "support/memory.hpp"
#include "support/parallel.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// For centred points.
double between_share(const Matrix& points, const Labels& labels) {
  Vector sizes = Vector::Zero(cluster_count(labels));
  for (const int label : labels) ++sizes[label];
  sizes = sizes.cwiseMax(1);
  Vector sums(sizes.size());
  double between = 0;
  for (const auto& feature : points.colwise()) {
    sums.setZero();
    for (Index i = 0; i < points.rows(); ++i) sums[labels[i]] += feature[i];
    between += (sums.array().square() / sizes.array()).sum();
  }
  return between / points.squaredNorm();
}

/// The between-cluster share at every K, for centred points.
Vector clustered_shares(Matrix points, const SeparationOptions& options, Random& random) {
  const bool kmeans = options.algorithm == Algorithm::kmeans;
  const bool skip_distances = kmeans && coordinates_are_cheaper(points.rows(), points.cols());
  const Space space =
      skip_distances ? Space{std::move(points), {}} : make_space(std::move(points), Distance::euclidean);
  const Clusterer clusterer = skip_distances ? make_kmeans(space.points, options.starts)
                                             : make_clusterer(space, options.algorithm, options.starts);
  const double total = space.points.squaredNorm();
  Vector shares(options.ks.count());
  for (Index at = 0; const Clustering& clustering : clusterer(all_indices(space.points.rows()), options.ks, random)) {
    shares[at++] = kmeans ? 1 - clustering.objective / total : between_share(space.points, clustering.labels);
  }
  return shares;
}

}  // namespace

Separation test_separation(const MatrixView& points, const SeparationOptions& options, const Execution& execution) {
  const Matrix scores =
      options.against_gradient ? centred(points) : gaussianise(points, options.seed, execution.part(0, 0.05));
  if (scores.isZero(0)) return {1, 0};
  const auto form = needs_only_distances(options.algorithm) ? NullTables::Form::scores : NullTables::Form::features;
  const NullTables nulls(scores, options.against_gradient ? NullModel::gradient : NullModel::rotation, form,
                         execution.part(0.05, 0.06));
  std::optional<CutTables> cut;
  if (options.against_gradient && is_mostly_binary(scores)) cut.emplace(scores);
  const auto draw = [&](Random& random) { return cut ? cut->draw(random) : nulls.draw(random); };

  const auto size = static_cast<double>(points.rows());
  const double bytes_a_table = size * (16 * size + 32 * static_cast<double>(std::min(points.rows(), points.cols())));
  const Execution sampling = execution.part(0.06, 1).at_most(threads_that_fit(bytes_a_table));
  Matrix shares(options.simulations + 1, options.ks.count());
  const auto score_table = [&](int table) {
    Random random(options.seed, "separation", table);
    if (table == 0 && !options.labels.empty()) {
      shares(0, 0) = between_share(scores, options.labels);
    } else {
      shares.row(table) = clustered_shares(table == 0 ? scores : draw(random), options, random);
    }
  };

  // Stopping follows Besag and Clifford (1991), in batches that do not depend on the number of threads.
  constexpr int batch = 20;
  const auto planned = static_cast<double>(shares.rows());
  for (int done = 0;;) {
    const int end = std::min(done + batch, options.simulations + 1);
    for_each_index(end - done, sampling.part(done / planned, end / planned), [&](int i) { score_table(done + i); });
    done = end;
    const int as_extreme = count_as_extreme(shares.topRows(done));
    const Separation result{monte_carlo_p(as_extreme, done - 1), done - 1};
    const bool out_of_reach = monte_carlo_p(as_extreme, options.simulations) > options.level;
    if (done == shares.rows() || out_of_reach || result.p <= options.level / 5) return result;
  }
}

}  // namespace holdfast
