#include "inference/separation.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "cluster/joining.hpp"
#include "cluster/kmeans.hpp"
#include "cluster/partition.hpp"
#include "inference/gaussianise.hpp"
#include "resample/cut_tables.hpp"
#include "resample/monte_carlo.hpp"
#include "resample/null_spaces.hpp"
#include "support/linalg.hpp"
#include "support/parallel.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// For centred points.
double between_share(const Matrix& points, const Labels& labels) {
  const Vector sizes = cluster_sizes(labels).cwiseMax(1);
  Vector sums(sizes.size());
  double between = 0;
  for (const auto& feature : points.colwise()) {
    sums.setZero();
    for (Index i = 0; i < points.rows(); ++i) sums[labels[i]] += feature[i];
    between += (sums.array().square() / sizes.array()).sum();
  }
  return between / points.squaredNorm();
}

/// The same from distances alone, given the total sum of squares.
double between_share(const Space& space, const Labels& labels, double total) {
  double within = 0;
  for (const Indices& cluster : clusters_of(labels)) {
    if (!cluster.empty()) within += squared_distances_to_mean(space, cluster)(Members(cluster)).sum();
  }
  return 1 - within / total;
}

/// The between-cluster share at every K.
Vector clustered_shares(const Space& space, double total, const SeparationOptions& options, Random& random) {
  const Clusterer clusterer = make_clusterer(space, options.algorithm, options.starts);
  const bool has_points = space.points.cols() > 0;
  if (has_points) total = space.points.squaredNorm();
  Vector shares(options.ks.count());
  for (Index at = 0; const Clustering& found : clusterer(all_indices(space.size()), options.ks, random)) {
    if (options.algorithm == Algorithm::kmeans) {
      shares[at++] = 1 - found.objective / total;
    } else {
      shares[at++] = has_points ? between_share(space.points, found.labels) : between_share(space, found.labels, total);
    }
  }
  return shares;
}

NullSpaces nulls_for(const Matrix& scores, const SeparationOptions& options, const Execution& execution) {
  if (options.against_gradient && is_mostly_binary(scores))
    return euclidean_spaces(cut_tables(scores), options.algorithm);
  const NullModel model = options.against_gradient ? NullModel::gradient : NullModel::rotation;
  const auto gram = [&] { return row_gram(scores, execution); };
  return euclidean_nulls(scores, gram, model, options.algorithm, options.seed, execution);
}

/// One analysis makes many of these tests, and which ones depends on their results.
std::string series_name(const Matrix& scores, const SeparationOptions& options) {
  const std::string_view bytes(reinterpret_cast<const char*>(scores.data()), scores.size() * sizeof(double));
  return (options.against_gradient ? "gradient " : "separation ") + std::to_string(options.ks.least) + " " +
         std::to_string(std::hash<std::string_view>()(bytes));
}

}  // namespace

Separation test_separation(const MatrixView& points, const SeparationOptions& options, const Execution& execution) {
  const Matrix scores =
      options.against_gradient ? centred(points) : gaussianise(points, options.seed, execution.part(0, 0.05));
  if (scores.isZero(0)) return {1, 0};
  const double total = scores.squaredNorm();
  const NullSpaces nulls = nulls_for(scores, options, execution.part(0.05, 0.06));
  const std::string series = execution.has_ledger() ? series_name(scores, options) : "";
  const auto size = static_cast<double>(points.rows());
  const double bytes_a_table = size * (16 * size + 32 * static_cast<double>(std::min(points.rows(), points.cols())));
  const Execution sampling = execution.part(0.06, 1).each_taking(bytes_a_table);
  Matrix shares(options.simulations + 1, options.ks.count());
  const auto score_table = [&](int table) {
    Random random(options.seed, "separation", table);
    if (table > 0) {
      shares.row(table) =
          execution.replicate(series, table, [&] { return clustered_shares(nulls(random), total, options, random); });
    } else if (options.labels.empty()) {
      shares.row(0) = clustered_shares(euclidean_space(scores, options.algorithm), total, options, random);
    } else {
      shares(0, 0) = between_share(scores, options.labels);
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
