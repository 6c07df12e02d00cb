#pragma once

// k-means by Hartigan's method: move one sample at a time wherever that lowers the sum of squares. Unlike Lloyd's, it
// does not stall in many dimensions (Slonim et al. 2013). Starts are drawn by k-means++ (Arthur and Vassilvitskii
// 2007).

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <utility>

#include "cluster/clusterer.hpp"
#include "holdfast/checkpoint.hpp"
#include "support/simd.hpp"

namespace holdfast {

/// One number for each of a few consecutive samples.
using Block = std::array<simd::Floats, 2>;

inline constexpr int block_size = sizeof(Block) / sizeof(float);

[[nodiscard]] inline Index padded_to_blocks(Index count) { return (count + block_size - 1) / block_size * block_size; }

[[nodiscard]] inline Block load_block(const float* values) {
  return {simd::load<simd::Floats>(values), simd::load<simd::Floats>(values + 4)};
}

/// `Clusters` knows the squared distances from samples to the means: exactly for one, and roughly for a block. Most
/// samples stay where they are, and the rough distances show that eight at a time.
template <class Clusters>
class Hartigan {
 public:
  Hartigan(Clusters clusters, int starts) : clusters_(std::move(clusters)), starts_(starts) {}

  std::span<const Clustering> operator()(Members members, KRange range, Random& random) {
    clusters_.choose(members);
    results_.resize(range.count());
    for (int k = range.least; Clustering& best : results_) {
      for (int start = 0; start < starts_; ++start) {
        seed(static_cast<int>(members.size()), k, random);
        improve(static_cast<int>(members.size()), k);
        if (start == 0 || trial_.objective < best.objective) std::swap(best, trial_);
      }
      ++k;
    }
    return results_;
  }

 private:
  using Distances = Clusters::Distances;

  /// What a squared distance to a cluster's mean costs a sample that joins it, and saves one that leaves.
  struct Weights {
    double joining;
    float rough_joining;
    float rough_leaving;
  };

  /// A sample that is no seed yet, with a chance proportional to its squared distance from the seeds.
  int draw_seed(Random& random) {
    const int count = static_cast<int>(to_seed_.size());
    double left = random.uniform() * to_seed_.sum();
    int chosen = -1;
    for (int i = 0; i < count && left >= 0; ++i) {
      if (to_seed_[i] > 0) chosen = i;
      left -= to_seed_[i];
    }
    // Only copies of seeds are left.
    while (chosen < 0 || std::ranges::find(seeds_, chosen) != seeds_.end()) ++chosen;
    return chosen;
  }

  void seed(int count, int k, Random& random) {
    trial_.labels.assign(padded_to_blocks(count), 0);
    seeds_.assign(1, random.below(count));
    to_seed_ = clusters_.squared_distances_from(seeds_[0]);
    for (int c = 1; c < k; ++c) {
      seeds_.push_back(draw_seed(random));
      const auto& to_new = clusters_.squared_distances_from(seeds_.back());
      const auto* fresh = to_new.data();
      auto* known = to_seed_.data();
      int* labels = trial_.labels.data();
      for (int i = 0; i < count; ++i) labels[i] = fresh[i] < known[i] ? c : labels[i];
      for (int i = 0; i < count; ++i) known[i] = fresh[i] < known[i] ? fresh[i] : known[i];
      labels[seeds_.back()] = c;
    }
    sizes_.setZero(k);
    for (const int label : std::span(trial_.labels).first(count)) ++sizes_[label];
  }

  /// A bit for each sample of a block that may gain by moving.
  [[nodiscard]] unsigned restless(int first, int k) {
    using simd::Floats;
    using simd::Ints;
    constexpr float never = std::numeric_limits<float>::infinity();
    const int* labels = trial_.labels.data() + first;
    Block saving{};
    Block cost{Floats{} + never, Floats{} + never};
    for (int c = 0; c < k; ++c) {
      const Block distances = clusters_.roughly_to_mean(first, c);
      for (int h = 0; h < std::ssize(cost); ++h) {
        const Ints is_own = simd::load<Ints>(labels + 4 * h) == c;
        saving[h] = is_own ? distances[h] * weights_[c].rough_leaving : saving[h];
        cost[h] = simd::min(cost[h], is_own ? Floats{} + never : distances[h] * weights_[c].rough_joining);
      }
    }
    const Block error = clusters_.rounding_error(first);
    const auto may_gain = [&](int h) { return cost[h] <= saving[h] + 3 * error[h]; };
    return __builtin_reduce_or((may_gain(0) & Ints{1, 2, 4, 8}) | (may_gain(1) & Ints{16, 32, 64, 128}));
  }

  /// Moves a sample if that helps, and returns whether it did.
  bool settle(int sample, int k) {
    // Rounding errors must not move a sample back and forth.
    constexpr double least_gain = 1e-6;
    const int from = trial_.labels[sample];
    const double own = clusters_.to_mean(sample, from);
    if (sizes_[from] == 1 || own <= 0) return false;
    double lowest = own * sizes_[from] / (sizes_[from] - 1) * (1 - least_gain);
    int to = from;
    for (int c = 0; c < k; ++c) {
      const double cost = clusters_.to_mean(sample, c) * weights_[c].joining;
      if (cost >= lowest || c == from) continue;
      lowest = cost;
      to = c;
    }
    if (to == from) return false;
    --sizes_[from];
    ++sizes_[to];
    weigh(from);
    weigh(to);
    trial_.labels[sample] = to;
    clusters_.move(sample, from, to, sizes_);
    return true;
  }

  void weigh(int cluster) {
    const double size = sizes_[cluster];
    // The margin covers the part of the rough distances' error that grows with them.
    const double leaving = size > 1 ? 1.001 * size / (size - 1) : 0;
    weights_[cluster] = {size / (size + 1), static_cast<float>(size / (size + 1)), static_cast<float>(leaving)};
  }

  /// Visits the samples of a block in order, and returns whether any moved.
  bool settle_block(int first, int count, int k) {
    unsigned unvisited = (1U << std::min(block_size, count - first)) - 1;
    bool moved = false;
    for (unsigned candidates = restless(first, k); (candidates & unvisited) != 0;) {
      const int lane = std::countr_zero(candidates & unvisited);
      unvisited &= ~1U << lane;
      if (!settle(first + lane, k)) continue;
      moved = true;
      if (unvisited != 0) candidates = restless(first, k);
    }
    return moved;
  }

  void improve(int count, int k) {
    constexpr int most_passes = 300;
    clusters_.start(trial_.labels, sizes_);
    weights_.resize(k);
    for (int c = 0; c < k; ++c) weigh(c);
    const Index blocks = padded_to_blocks(count) / block_size;
    Index still = 0;
    for (int pass = 0; pass < most_passes && still < blocks; ++pass) {
      checkpoint(0.1 * count * count);
      for (int first = 0; first < count && still < blocks; first += block_size) {
        still = settle_block(first, count, k) ? 0 : still + 1;
      }
    }
    trial_.converged = still == blocks;
    trial_.labels.resize(count);
    const int* labels = trial_.labels.data();
    double sum = 0;
    for (int sample = 0; sample < count; ++sample) {
      if (sizes_[labels[sample]] > 1) sum += std::max(clusters_.to_mean(sample, labels[sample]), 0.0);
    }
    trial_.objective = sum * clusters_.unit();
  }

  Clusters clusters_;
  int starts_;
  Indices seeds_;
  Distances to_seed_;
  Vector sizes_;
  std::vector<Weights> weights_;
  Clustering trial_;
  std::vector<Clustering> results_;
};

}  // namespace holdfast
