#include "stability/cohesion.hpp"

#include <algorithm>
#include <limits>
#include <string>

#include "cluster/assign.hpp"
#include "stability/draws.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// Samples at a distance from all before them, counted up to `enough`.
int distinct_samples(const Space& space, int enough) {
  Indices distinct;
  for (int i = 0; i < space.size() && std::ssize(distinct) < enough; ++i) {
    if (std::ranges::none_of(distinct, [&](int j) { return space.distances(i, j) == 0; })) distinct.push_back(i);
  }
  return static_cast<int>(distinct.size());
}

}  // namespace

Cohesion::Cohesion(const Space& space, Members members, LabelsView labels)
    : Cohesion(members, labels, distance_sums(space, members, labels)) {}

Cohesion::Cohesion(Members members, LabelsView labels, Matrix sums)
    : members_(members), labels_(labels), sums_(std::move(sums)), sizes_(cluster_sizes(labels)) {}

Eigen::ArrayXd Cohesion::silhouettes() const {
  if (sizes_.size() < 2) return {};
  Matrix means = sums_.array().rowwise() / sizes_.array().transpose();
  Eigen::ArrayXd within(members_.size());
  for (Index i = 0; i < within.size(); ++i) {
    within[i] = sums_(members_[i], labels_[i]) / (sizes_[labels_[i]] - 1);
    means(members_[i], labels_[i]) = std::numeric_limits<double>::infinity();
  }
  const Vector nearest = means.rowwise().minCoeff();
  for (Index i = 0; i < within.size(); ++i) {
    const double other = nearest[members_[i]];
    const bool is_zero = sizes_[labels_[i]] == 1 || other == within[i];
    within[i] = is_zero ? 0 : (other - within[i]) / std::max(other, within[i]);
  }
  return within;
}

Maybe Cohesion::mean_silhouette() const { return sizes_.size() < 2 ? std::nullopt : Maybe(silhouettes().mean()); }

Indices Cohesion::representatives(std::span<const int> ranks) const {
  // Sums that differ only by the order of their terms are tied.
  constexpr double tie = 1e-13;
  Vector least = Vector::Constant(sizes_.size(), std::numeric_limits<double>::infinity());
  for (std::size_t i = 0; i < members_.size(); ++i) {
    least[labels_[i]] = std::min(least[labels_[i]], sums_(members_[i], labels_[i]));
  }
  Indices chosen(sizes_.size(), -1);
  for (std::size_t i = 0; i < members_.size(); ++i) {
    int& best = chosen[labels_[i]];
    const bool central = sums_(members_[i], labels_[i]) <= least[labels_[i]] * (1 + tie);
    if (central && (best < 0 || ranks[members_[i]] < ranks[best])) best = members_[i];
  }
  return chosen;
}

double silhouette_of(const Space& space, LabelsView labels) {
  return Cohesion(space, all_indices(space.size()), by_first_appearance(labels)).mean_silhouette().value_or(-1);
}

Labels reference_labels(const Space& space, Algorithm algorithm, int k, int starts, std::uint64_t seed) {
  Random random(seed, "reference");
  return cluster_all(space, algorithm, k, starts, random).labels;
}

int settle_k(std::optional<int> k, const Space& space, Algorithm algorithm, int starts, std::uint64_t seed) {
  constexpr int usual_most = 10;
  const int least = k.value_or(2);
  check_resampled_clusters(space.size(), least);
  const int most = distinct_samples(space, k.value_or(std::min(usual_most, most_resampled_clusters(space.size()))));
  // Copies of a sample would be split by their order, which repeats and so would look stable.
  if (most < least) {
    throw InputError("Only " + std::to_string(most) + " of the samples differ from each other, which is too few for " +
                     std::to_string(least) + " clusters. Lower K, or check the table.");
  }
  if (k) return *k;
  Random random(seed, "choice of k");
  const Clusterer clusterer = make_clusterer(space, algorithm, starts);
  std::vector<double> widths;
  for (const Clustering& clustering : clusterer(all_indices(space.size()), {least, most}, random)) {
    widths.push_back(silhouette_of(space, clustering.labels));
  }
  return least + static_cast<int>(std::ranges::max_element(widths) - widths.begin());
}

}  // namespace holdfast
