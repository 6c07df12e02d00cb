#pragma once

#include <string_view>

#include "cluster/clusterer.hpp"

namespace holdfast {

/// What it costs each of the `rest` of a space's samples to join each cluster.
using JoiningCosts = std::function<Matrix(const Space&, const std::vector<Indices>& clusters, const Indices& rest)>;

/// Clusters several subsets at once, and passes each one's results on with its place among them.
using BatchClusterer = std::function<void(std::span<const Indices> subsets, KRange, const TakeClusterings&)>;

/// All that the analyses know of an algorithm.
struct Method {
  std::string_view title;  ///< As it stands in a sentence.
  std::function<Clusterer(const Space&, int starts)> make;
  JoiningCosts joining_costs;
  double bytes_a_pair;       ///< One thread's scratch, for each ordered pair of members.
  double bytes_a_value = 0;  ///< And for each feature of each member.
  bool starts_at_random = false;
  bool needs_features = false;  ///< Otherwise the result depends on the samples only through their distances.
  /// For an algorithm that reads a large space faster for several subsets at once, and needs no random numbers.
  std::function<BatchClusterer(const Space&)> make_for_batches = nullptr;
};

/// Each algorithm's own file defines this, and the link fails until it does.
template <Algorithm>
Method describe();

[[nodiscard]] const Method& method_of(Algorithm algorithm);

/// One thread's scratch.
[[nodiscard]] double clustering_bytes(Algorithm algorithm, double members, double features);

}  // namespace holdfast
