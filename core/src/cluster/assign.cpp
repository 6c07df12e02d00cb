#include "cluster/assign.hpp"

#include <cmath>
#include <limits>

#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// For every sample, the sum of `term` of its distances to a cluster. Four columns at a time save most of the stores.
template <class Term>
Eigen::ArrayXd sum_over(const Space& space, const Indices& cluster, Term term) {
  const auto column = [&](std::size_t at) { return term(space.distances.col(cluster[at]).array()); };
  Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(space.size());
  std::size_t at = 0;
  for (; at + 4 <= cluster.size(); at += 4) sums += (column(at) + column(at + 1)) + (column(at + 2) + column(at + 3));
  for (; at < cluster.size(); ++at) sums += column(at);
  return sums;
}

Eigen::ArrayXd summed_distances(const Space& space, const Indices& cluster) {
  return sum_over(space, cluster, [](auto distances) { return distances; });
}

std::vector<Indices> samples_by_cluster(Members members, LabelsView labels) {
  std::vector<Indices> clusters = clusters_of(labels);
  for (Indices& cluster : clusters) {
    for (int& position : cluster) position = members[position];
  }
  return clusters;
}

Eigen::ArrayXd to_medoid(const Space& space, const Indices& cluster) {
  Index medoid = 0;
  summed_distances(space, cluster)(cluster).minCoeff(&medoid);
  return space.distances.col(cluster[medoid]);
}

/// The mean squared distance to the members exceeds the squared distance to their mean by the cluster's own spread.
Eigen::ArrayXd to_mean(const Space& space, const Indices& cluster) {
  Eigen::ArrayXd squares = space.is_squared()
                               ? summed_distances(space, cluster)
                               : sum_over(space, cluster, [](auto distances) { return distances.square(); });
  squares /= static_cast<double>(cluster.size());
  return squares - squares(cluster).mean() / 2;
}

Eigen::ArrayXd to_cluster(const Space& space, Algorithm algorithm, const Indices& cluster) {
  const auto to_members = [&] { return space.distances(Eigen::placeholders::all, cluster); };
  switch (algorithm) {
    case Algorithm::pam: return to_medoid(space, cluster);
    case Algorithm::single:
    case Algorithm::spectral: return to_members().rowwise().minCoeff();
    case Algorithm::complete: return to_members().rowwise().maxCoeff();
    case Algorithm::average:
    case Algorithm::mcquitty: return summed_distances(space, cluster) / static_cast<double>(cluster.size());
    default: return to_mean(space, cluster);
  }
}

/// Minus twice the log-density of the `rest` under a diagonal Gaussian for each cluster. As in the mixture, every
/// cluster borrows one sample's worth of the pooled variance.
Matrix gaussian_costs(const Matrix& points, const std::vector<Indices>& clusters, const Indices& rest) {
  const auto k = static_cast<Index>(clusters.size());
  Eigen::ArrayXd sizes(k);
  for (Index c = 0; c < k; ++c) sizes[c] = static_cast<double>(clusters[c].size());
  const double count = sizes.sum();
  Eigen::ArrayXXd costs = (-2 * sizes.log()).transpose().replicate(static_cast<Index>(rest.size()), 1);
  Eigen::ArrayXd means(k);
  Eigen::ArrayXd squares(k);
  Eigen::ArrayXd values;
  for (Index j = 0; j < points.cols(); ++j) {
    const double* feature = points.col(j).data();
    for (Index c = 0; c < k; ++c) {
      double sum = 0;
      for (const int sample : clusters[c]) sum += feature[sample];
      const double mean = means[c] = sum / std::max(sizes[c], 1.0);
      sum = 0;
      for (const int sample : clusters[c]) sum += (feature[sample] - mean) * (feature[sample] - mean);
      squares[c] = sum;
    }
    const double between = (sizes * (means - (sizes * means).sum() / count).square()).sum();
    const double pooled = (squares.sum() + 1e-6 * between) / count;
    if (pooled == 0) continue;
    values = points.col(j)(Members(rest));
    for (Index c = 0; c < k; ++c) {
      const double variance = (squares[c] + pooled) / (sizes[c] + 1);
      costs.col(c) += (values - means[c]).square() * (1 / variance) + std::log(variance);
    }
  }
  return costs;
}

Matrix joining_costs(const Space& space, Algorithm algorithm, const std::vector<Indices>& clusters,
                     const Indices& rest) {
  if (algorithm == Algorithm::mixture) return gaussian_costs(space.points, clusters, rest);
  Matrix costs(rest.size(), clusters.size());
  costs.setConstant(std::numeric_limits<double>::infinity());
  for (Index c = 0; c < costs.cols(); ++c) {
    if (!clusters[c].empty()) costs.col(c) = to_cluster(space, algorithm, clusters[c])(rest);
  }
  return costs;
}

}  // namespace

Matrix distance_sums(const Space& space, Members members, LabelsView labels) {
  const std::vector<Indices> clusters = samples_by_cluster(members, labels);
  Matrix sums(space.size(), clusters.size());
  for (Index c = 0; c < sums.cols(); ++c) sums.col(c) = summed_distances(space, clusters[c]);
  return sums;
}

Labels assign_rest(const Space& space, Algorithm algorithm, Members members, LabelsView labels) {
  Labels all(space.size(), -1);
  for (std::size_t i = 0; i < members.size(); ++i) all[members[i]] = labels[i];
  Indices rest = all_indices(space.size());
  std::erase_if(rest, [&](int sample) { return all[sample] >= 0; });
  if (rest.empty()) return all;
  const Matrix costs = joining_costs(space, algorithm, samples_by_cluster(members, labels), rest);
  for (Index i = 0; i < costs.rows(); ++i) costs.row(i).minCoeff(&all[rest[i]]);
  return all;
}

}  // namespace holdfast
