#include "cluster/linkage.hpp"

#include <algorithm>

#include "cluster/agglomeration/agglomeration.hpp"
#include "cluster/joining.hpp"
#include "cluster/method.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

using enum Algorithm;
using simd::Doubles;

Tree agglomerate(Agglomeration& work, Members members, Algorithm linkage) {
  switch (linkage) {
    case single: return work.build(members, [](Joined, Doubles a, Doubles b, Doubles) { return simd::min(a, b); });
    case complete: return work.build(members, [](Joined, Doubles a, Doubles b, Doubles) { return simd::max(a, b); });
    case mcquitty: return work.build(members, [](Joined, Doubles a, Doubles b, Doubles) { return (a + b) / 2; });
    case Algorithm::median:
      return work.build(members, [](Joined j, Doubles a, Doubles b, Doubles) { return (a + b - j.height / 2) / 2; });
    case average:
      return work.build(members, [](Joined j, Doubles a, Doubles b, Doubles) {
        return (j.size_a * a + j.size_b * b) / (j.size_a + j.size_b);
      });
    case centroid:
      return work.build(members, [](Joined j, Doubles a, Doubles b, Doubles) {
        const double size = j.size_a + j.size_b;
        return (j.size_a * a + j.size_b * b - j.size_a * j.size_b * j.height / size) / size;
      });
    case ward:
      return work.build(members, [](Joined j, Doubles a, Doubles b, Doubles size) {
        return ((j.size_a + size) * a + (j.size_b + size) * b - size * j.height) / (j.size_a + j.size_b + size);
      });
    default: throw std::invalid_argument("This algorithm builds no tree.");
  }
}

class Hierarchical {
 public:
  Hierarchical(const Space& space, Algorithm linkage)
      : distances_(&space.distances),
        linkage_(linkage),
        square_(links_squares(linkage) && !space.is_squared()),
        work_(Dissimilarities(space.distances, square_)) {}

  std::span<const Clustering> operator()(Members members, KRange range, Random& /*unused*/) {
    const Tree tree = tree_of(members);
    const auto count = static_cast<int>(members.size());
    results_.resize(range.count());
    for (int k = range.least; Clustering& clustering : results_) {
      cut_tree(tree, k, clustering.labels);
      clustering.objective = k < count ? tree[count - k - 1].height : 0;
      ++k;
    }
    return results_;
  }

 private:
  Tree tree_of(Members members) {
    if (std::ranges::is_sorted(members)) return agglomerate(work_, members, linkage_);
    // Ties fall by the members' order.
    const Matrix reordered = (*distances_)(members, members);
    Agglomeration work(Dissimilarities(reordered, square_));
    return agglomerate(work, all_indices(reordered.rows()), linkage_);
  }

  const Matrix* distances_;
  Algorithm linkage_;
  bool square_;
  Agglomeration work_;
  std::vector<Clustering> results_;
};

Method linkage_method(Algorithm linkage, std::string_view title, JoiningCost joining_cost) {
  return {.title = title,
          .make = [linkage](const Space& space, int /*starts*/) { return Hierarchical(space, linkage); },
          .joining_costs = each_by_itself(joining_cost),
          .bytes_a_pair = 8};
}

}  // namespace

bool links_squares(Algorithm linkage) { return linkage == ward || linkage == centroid || linkage == Algorithm::median; }

Tree build_tree(const Dissimilarities& dissimilarities, Algorithm linkage) {
  Agglomeration work(dissimilarities);
  return agglomerate(work, all_indices(dissimilarities.size()), linkage);
}

template <>
Method describe<ward>() {
  return linkage_method(ward, "Ward linkage", squared_distances_to_mean);
}

template <>
Method describe<average>() {
  return linkage_method(average, "average linkage", mean_distances);
}

template <>
Method describe<complete>() {
  return linkage_method(complete, "complete linkage", largest_distances);
}

template <>
Method describe<single>() {
  return linkage_method(single, "single linkage", smallest_distances);
}

template <>
Method describe<centroid>() {
  return linkage_method(centroid, "centroid linkage", squared_distances_to_mean);
}

template <>
Method describe<Algorithm::median>() {
  return linkage_method(Algorithm::median, "median linkage", squared_distances_to_mean);
}

template <>
Method describe<mcquitty>() {
  return linkage_method(mcquitty, "McQuitty linkage", mean_distances);
}

}  // namespace holdfast
