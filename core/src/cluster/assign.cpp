#include "cluster/assign.hpp"

#include "cluster/joining.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

std::vector<Indices> samples_by_cluster(Members members, LabelsView labels) {
  std::vector<Indices> clusters = clusters_of(labels);
  for (Indices& cluster : clusters) {
    for (int& position : cluster) position = members[position];
  }
  return clusters;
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
  const Matrix costs = method_of(algorithm).joining_costs(space, samples_by_cluster(members, labels), rest);
  for (Index i = 0; i < costs.rows(); ++i) costs.row(i).minCoeff(&all[rest[i]]);
  return all;
}

}  // namespace holdfast
