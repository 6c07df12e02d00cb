#pragma once

// Agglomeration by Lance and Williams's formulas, after Müllner's (2011) generic algorithm.
//
// Each cluster queues its nearest one, and looks again only if that has gone by the time its turn comes. It need not
// hear of younger clusters, since they have seen it. So a sample looks only at the single samples below it.

#include <variant>

#include "cluster/agglomeration/direct_rows.hpp"
#include "cluster/agglomeration/lone_samples.hpp"
#include "cluster/agglomeration/pair_queue.hpp"
#include "cluster/agglomeration/replayed_rows.hpp"
#include "cluster/tree.hpp"
#include "holdfast/checkpoint.hpp"

namespace holdfast {

/// Builds trees on subsets of one symmetric matrix. A cluster is named by its lowest sample.
class Agglomeration {
 public:
  explicit Agglomeration(const Dissimilarities& dissimilarities);

  /// `members` are in increasing order. `update(joined, to_a, to_b, size)` gives the distances from a merge to two
  /// other clusters at once.
  template <class Update>
  Tree build(Members members, Update update) {
    start(members);
    std::visit([&](auto& rows) { grow(rows, members, update); }, rows_);
    return std::move(tree_);
  }

 private:
  static constexpr int gone = std::numeric_limits<int>::max();

  /// Times, counted in merges.
  struct Age {
    int born;
    int looked;  ///< At the other clusters.
  };

  template <class Rows, class Update>
  void grow(Rows& rows, Members members, Update update) {
    rows.start(members);
    while (tree_.size() + 1 < members.size()) {
      const auto [height, owner, other] = next_pair();
      if (has_seen(owner, other)) {
        const int kept = record(std::min(owner, other), std::max(owner, other), height);
        enqueue(kept, rows.merge(owner, other, height, update));
      } else {
        enqueue(owner, rows.look(owner, update));
      }
    }
  }

  [[nodiscard]] bool has_seen(int owner, int other) const { return ages_[other].born <= ages_[owner].looked; }
  void start(Members members);
  [[nodiscard]] PairQueue::Pair next_pair();
  [[nodiscard]] PairQueue::Pair pair_of_sample(int sample, int last_other);

  [[gnu::always_inline]] int record(int kept, int absorbed, double height) {
    tree_.push_back({positions_[kept], positions_[absorbed], height});
    for (const int name : {kept, absorbed}) lone_.remove(name);
    ages_[kept].born = static_cast<int>(tree_.size());
    ages_[absorbed].born = gone;
    queue_.clear(absorbed);
    return kept;
  }

  [[gnu::always_inline]] void enqueue(int owner, const Scan& scan) {
    checkpoint(16.0 * static_cast<double>(scan.names.size()));
    ages_[owner].looked = static_cast<int>(tree_.size());
    const auto [distance, other] = scan.names.empty() ? Nearest{never, owner} : nearest_in(scan);
    queue_.set({distance, owner, other});
  }

  std::variant<DirectRows, ReplayedRows> rows_;
  LoneSamples lone_;
  PairQueue queue_;
  Indices positions_;  ///< Of each sample among the members.
  std::vector<Age> ages_;
  Tree tree_;
};

}  // namespace holdfast
