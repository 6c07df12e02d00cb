// Before the cut, every branch of the tree lies inside one cluster and moves with it, so merge heights stay as they
// are. The clusters therefore survive exactly as long as no two branches of different clusters come closer than a
// merge that was made while both existed.

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <span>
#include <utility>

#include "cluster/linkage.hpp"
#include "cluster/partition.hpp"
#include "holdfast/checkpoint.hpp"
#include "inference/selective/event.hpp"
#include "support/statistics.hpp"

namespace holdfast::selective {
namespace {

/// A sample, or the merge of two earlier branches.
struct Branch {
  int cluster = 0;
  int first = 0;  ///< Its samples are `size` leaves from here on.
  int size = 1;
  int left = -1;
  int right = -1;
  double left_share = 0;    ///< Its centre is this mix of its children's.
  double spread = 0;        ///< Mean squared distance to that centre, for the linkages that measure between centres.
  double peak = -infinity;  ///< The highest merge made while it existed.
};

/// Two branches whose squared distance may shrink by `slack` at most.
struct Rivals {
  int first;
  int second;
  double slack;
};

class TreeEvent final : public Event {
 public:
  TreeEvent(Matrix squares, Algorithm linkage, int k) : linkage_(linkage), k_(k), rivals_(k * k) {
    Tree tree = build_tree(squares, linkage);
    cut_tree(tree, k, labels_);
    leaves_ = leaf_order(tree);
    tree.resize(labels_.size() - k);
    branches_.resize(labels_.size());
    for (int at = 0; const int sample : leaves_) branches_[sample] = {.cluster = labels_[sample], .first = at++};

    if (linkage == Algorithm::complete) squares_ = squares;
    // Single linkage keeps the clusters as long as each pair of samples stays further apart than its last merge.
    if (linkage == Algorithm::single && !tree.empty()) {
      for (Branch& sample : branches_) sample.peak = tree.back().height;
      tree.clear();
    }
    replay(tree, squares);
    for (auto& list : rivals_) {
      boost::sort::pdqsort_branchless(list.begin(), list.end(),
                                      [](Rivals one, Rivals other) { return one.slack < other.slack; });
    }
  }

  [[nodiscard]] const Labels& labels() const override { return labels_; }

  [[nodiscard]] Exclusions exclusions(const Vector& speeds, const Direction& direction) const override {
    Exclusions found;
    if (direction.squared_length == 0) return found;
    std::vector<double> along(direction.along.begin(), direction.along.end());
    along.reserve(branches_.size());
    for (const Branch& branch : std::span(branches_).subspan(labels_.size())) {
      along.push_back(branch.left_share * along[branch.left] + (1 - branch.left_share) * along[branch.right]);
    }
    std::vector<Segment> extents(k_, {infinity, -infinity});
    for (int i = 0; const int label : labels_) {
      extents[label] = {std::min(extents[label].low, along[i]), std::max(extents[label].high, along[i])};
      ++i;
    }
    for (int a = 0; a < k_; ++a) {
      for (int b = a + 1; b < k_; ++b) {
        const double speed = speeds[a] - speeds[b];
        if (speed == 0) continue;
        const auto [low, high] = std::minmax(
            {2 * speed * (extents[a].low - extents[b].high), 2 * speed * (extents[a].high - extents[b].low)});
        exclude(rivals_[a * k_ + b], {along.data(), speed, speed * speed * direction.squared_length, {low, high}},
                found);
      }
    }
    return found;
  }

 private:
  /// How two clusters part. The squared distance of two of their branches gains curvature t² + slope t.
  struct Motion {
    const double* along;
    double speed;
    double curvature;
    Segment slopes;  ///< Holds those of all their branches.

    [[nodiscard]] double slope(int first, int second) const { return 2 * speed * (along[first] - along[second]); }
  };

  /// The more slack rivals have, the steeper a slope must be to matter, until at last none is steep enough.
  void exclude(std::span<const Rivals> list, Motion motion, Exclusions& found) const {
    constexpr std::size_t run_length = 128;
    for (std::size_t start = 0; start < list.size(); start += run_length) {
      const auto run = list.subspan(start, std::min(run_length, list.size() - start));
      Segment harmless = found.harmless_slopes(motion.curvature, run.front().slack);
      if (harmless.low <= motion.slopes.low && motion.slopes.high <= harmless.high) return;
      if (linkage_ == Algorithm::complete) {
        for (const Rivals& rivals : run) found.add(all_too_close(rivals, motion, found));
        continue;
      }
      for (const Rivals& rivals : run) {
        const double slope = motion.slope(rivals.first, rivals.second);
        if (harmless.low <= slope && slope <= harmless.high) [[likely]]
          continue;
        found.add(where_negative(motion.curvature, slope, rivals.slack));
        harmless = found.harmless_slopes(motion.curvature, rivals.slack);
      }
    }
  }

  [[nodiscard]] std::span<const int> samples_of(int branch) const {
    return std::span(leaves_).subspan(branches_[branch].first, branches_[branch].size);
  }

  /// Complete linkage would merge two branches only where every pair of their samples is close enough.
  [[nodiscard]] Segment all_too_close(const Rivals& rivals, const Motion& motion, const Exclusions& known) const {
    const double height = std::min(branches_[rivals.first].peak, branches_[rivals.second].peak);
    Segment common{-infinity, infinity};
    for (const int i : samples_of(rivals.first)) {
      for (const int j : samples_of(rivals.second)) {
        const Segment close = where_negative(motion.curvature, motion.slope(i, j), squares_(j, i) - height);
        common = {std::max(common.low, close.low), std::min(common.high, close.high)};
        if (common.empty() || known.covers(common)) return common;
      }
    }
    return common;
  }

  /// `between` is the mean squared distance between the branches' samples, or the largest for complete linkage.
  void add_rivals(int first, int second, double between) {
    if (branches_[first].cluster > branches_[second].cluster) std::swap(first, second);
    const Branch& one = branches_[first];
    const Branch& other = branches_[second];
    const double height = std::min(one.peak, other.peak);
    if (one.cluster == other.cluster || height == -infinity) return;
    const double weight = linkage_ == Algorithm::ward ? 2.0 * one.size * other.size / (one.size + other.size) : 1;
    const double slack = between - one.spread - other.spread - height / weight;
    rivals_[one.cluster * k_ + other.cluster].push_back({first, second, std::max(slack, 0.0)});
  }

  [[nodiscard]] Branch joined(int left, int right, double between) const {
    const Branch& one = branches_[left];
    const Branch& other = branches_[right];
    const int size = one.size + other.size;
    const bool halves = linkage_ == Algorithm::mcquitty || linkage_ == Algorithm::median;
    const double share = halves ? 0.5 : static_cast<double>(one.size) / size;
    const double rest = 1 - share;
    const double spread = share * share * one.spread + rest * rest * other.spread + share * rest * between;
    return {one.cluster, one.first, size, left, right, share, links_squares(linkage_) ? spread : 0};
  }

  void replay(const Tree& tree, Matrix& between) {
    Indices branch_at = all_indices(between.rows());
    Indices active = branch_at;
    for (const Merge& merge : tree) {
      checkpoint(32.0 * static_cast<double>(active.size()));
      for (const int slot : active) {
        double& peak = branches_[branch_at[slot]].peak;
        peak = std::max(peak, merge.height);
      }
      const int left = branch_at[merge.kept];
      const int right = branch_at[merge.absorbed];
      const Branch parent = joined(left, right, between(merge.absorbed, merge.kept));
      std::erase(active, merge.absorbed);
      for (const int slot : active) {
        const double to_left = between(slot, merge.kept);
        const double to_right = between(slot, merge.absorbed);
        add_rivals(left, branch_at[slot], to_left);
        add_rivals(right, branch_at[slot], to_right);
        between(slot, merge.kept) = between(merge.kept, slot) =
            linkage_ == Algorithm::complete ? std::max(to_left, to_right)
                                            : parent.left_share * to_left + (1 - parent.left_share) * to_right;
      }
      branch_at[merge.kept] = static_cast<int>(branches_.size());
      branches_.push_back(parent);
    }
    for (const int one : active) {
      for (const int other : active) {
        if (one < other) add_rivals(branch_at[one], branch_at[other], between(other, one));
      }
    }
  }

  Algorithm linkage_;
  int k_;
  Labels labels_;
  Indices leaves_;
  std::vector<Branch> branches_;
  std::vector<std::vector<Rivals>> rivals_;  ///< For each pair of clusters, the closest first.
  Matrix squares_;                           ///< Only for complete linkage.
};

}  // namespace

std::unique_ptr<Event> tree_event(Matrix squared_distances, Algorithm linkage, int k) {
  return std::make_unique<TreeEvent>(std::move(squared_distances), linkage, k);
}

}  // namespace holdfast::selective
