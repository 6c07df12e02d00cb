#include "cluster/assign.hpp"

#include "cluster/joining.hpp"
#include "holdfast/checkpoint.hpp"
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

std::vector<Matrix> distance_sums(const Space& space, std::span<const Indices> members,
                                  std::span<const Labels> labels) {
  constexpr int width = 16;
  const Index size = space.size();
  std::vector<std::vector<Indices>> clusterings;
  std::vector<Matrix> sums;
  sums.reserve(members.size());
  for (std::size_t at = 0; at < members.size(); ++at) {
    sums.emplace_back(size, clusterings.emplace_back(samples_by_cluster(members[at], labels[at])).size());
  }
  Eigen::Array<double, width, Eigen::Dynamic> stripe = decltype(stripe)::Zero(width, size);
  for (Index first = 0; first < size; first += width) {
    const Index rows = std::min<Index>(width, size - first);
    checkpoint(static_cast<double>(width * size * members.size()));
    stripe.topRows(rows) = space.distances.middleCols(first, rows).transpose();
    for (std::size_t at = 0; at < sums.size(); ++at) {
      for (Index c = 0; const Indices& cluster : clusterings[at]) {
        Eigen::Array<double, width, 1> sum = decltype(sum)::Zero();
        for (const int sample : cluster) sum += stripe.col(sample);
        sums[at].col(c++).segment(first, rows) = sum.head(rows);
      }
    }
  }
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
