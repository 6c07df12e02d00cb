#include "cluster/method.hpp"

#include <array>
#include <magic_enum/magic_enum.hpp>
#include <utility>

#include "cluster/partition.hpp"
#include "support/parallel.hpp"
#include "support/statistics.hpp"

namespace holdfast {

const Method& method_of(Algorithm algorithm) {
  static const auto methods = []<std::size_t... Position>(std::index_sequence<Position...>) {
    return std::array{describe<static_cast<Algorithm>(Position)>()...};
  }(std::make_index_sequence<magic_enum::enum_count<Algorithm>()>());
  return methods.at(static_cast<std::size_t>(algorithm));
}

std::string_view title_of(Algorithm algorithm) { return method_of(algorithm).title; }

double clustering_bytes(Algorithm algorithm, double members, double features) {
  const Method& method = method_of(algorithm);
  return members * (method.bytes_a_pair * members + method.bytes_a_value * features);
}

Clusterer make_clusterer(const Space& space, Algorithm algorithm, int starts) {
  const Method& method = method_of(algorithm);
  if (method.needs_features && space.points.cols() == 0) {
    throw InputError("The " + std::string(method.title) +
                     " needs features, and this is a distance matrix. Choose another algorithm, such as pam.");
  }
  return method.make(space, starts);
}

void cluster_subsets(const Space& space, Algorithm algorithm, int starts, std::span<const Indices> subsets,
                     KRange range, const std::function<Random(int)>& random_for, const TakeClusterings& take,
                     const Execution& execution) {
  constexpr int together = 25;
  const auto count = static_cast<int>(subsets.size());
  const auto& make_for_batches = method_of(algorithm).make_for_batches;
  if (make_for_batches) {
    for_each_batch(count, together, execution, [&, clusterer = make_for_batches(space)](int first, int size) {
      clusterer(subsets.subspan(first, size), range, [&](int at, auto clusterings) { take(first + at, clusterings); });
    });
    return;
  }
  for_each_index(count, execution, [&, clusterer = make_clusterer(space, algorithm, starts)](int index) {
    Random random = random_for(index);
    take(index, clusterer(subsets[index], range, random));
  });
}

Clustering cluster_all(const Space& space, Algorithm algorithm, int k, int starts, Random& random) {
  const Clusterer clusterer = make_clusterer(space, algorithm, starts);
  Clustering clustering = clusterer(all_indices(space.size()), {k, k}, random).front();
  clustering.labels = by_first_appearance(clustering.labels);
  return clustering;
}

}  // namespace holdfast
