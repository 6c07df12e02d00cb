#include "cluster/joining.hpp"

#include <limits>

namespace holdfast {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// For every sample, `term` of its distances to a cluster, combined. Four columns at a time save most of the stores.
template <class Term, class Combine>
Eigen::ArrayXd fold(const Space& space, const Indices& cluster, double start, Term term, Combine combine) {
  const auto column = [&](std::size_t at) { return term(space.distances.col(cluster[at]).array()); };
  Eigen::ArrayXd folded = Eigen::ArrayXd::Constant(space.size(), start);
  std::size_t at = 0;
  for (; at + 4 <= cluster.size(); at += 4) {
    folded = combine(folded, combine(combine(column(at), column(at + 1)), combine(column(at + 2), column(at + 3))));
  }
  for (; at < cluster.size(); ++at) folded = combine(folded, column(at));
  return folded;
}

constexpr auto itself = [](auto distances) { return distances; };
constexpr auto add = [](const auto& one, const auto& other) { return one + other; };

}  // namespace

Eigen::ArrayXd summed_distances(const Space& space, const Indices& cluster) {
  return fold(space, cluster, 0, itself, add);
}

Eigen::ArrayXd mean_distances(const Space& space, const Indices& cluster) {
  return summed_distances(space, cluster) / static_cast<double>(cluster.size());
}

Eigen::ArrayXd smallest_distances(const Space& space, const Indices& cluster) {
  return fold(space, cluster, never, itself, [](const auto& one, const auto& other) { return one.min(other); });
}

Eigen::ArrayXd largest_distances(const Space& space, const Indices& cluster) {
  return fold(space, cluster, 0, itself, [](const auto& one, const auto& other) { return one.max(other); });
}

// The mean squared distance to the members exceeds the squared distance to their mean by the cluster's own spread.
Eigen::ArrayXd squared_distances_to_mean(const Space& space, const Indices& cluster) {
  const auto square = [](auto distances) { return distances.square(); };
  Eigen::ArrayXd squares = space.is_squared() ? summed_distances(space, cluster) : fold(space, cluster, 0, square, add);
  squares /= static_cast<double>(cluster.size());
  return squares - squares(Members(cluster)).mean() / 2;
}

JoiningCosts each_by_itself(JoiningCost cost) {
  return [cost](const Space& space, const std::vector<Indices>& clusters, const Indices& rest) {
    Matrix costs = Matrix::Constant(std::ssize(rest), std::ssize(clusters), never);
    for (Index c = 0; c < costs.cols(); ++c) {
      if (!clusters[c].empty()) costs.col(c) = cost(space, clusters[c])(Members(rest));
    }
    return costs;
  };
}

}  // namespace holdfast
