// Before the cut, every branch of the tree lies inside one cluster and moves with it, so merge heights stay as they
// are. The clusters therefore survive exactly as long as no two branches of different clusters come closer than a
// merge that was made while both existed.

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "cluster/linkage.hpp"
#include "cluster/partition.hpp"
#include "holdfast/checkpoint.hpp"
#include "inference/selective/event.hpp"
#include "inference/selective/rival_runs.hpp"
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

class TreeEvent final : public Event {
 public:
  TreeEvent(Matrix squares, Algorithm linkage, int k) : linkage_(linkage), k_(k) {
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
    // A merge adds no more pairs than there were between its cluster and the others.
    const double room = std::pow(labels_.size(), 2) - cluster_sizes(labels_).squaredNorm();
    rivals_ = RivalRuns(k * k, static_cast<std::size_t>(room));
    replay(tree, squares);
    rivals_.sort();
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
        const Motion motion{along.data(), speed, speed * speed * direction.squared_length, extents[a], extents[b]};
        exclude(a * k_ + b, motion, found);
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
    Segment extent;  ///< Of the first cluster's places along the direction.
    Segment other_extent;

    [[nodiscard]] double slope(int own, int other) const { return 2 * speed * (along[own] - along[other]); }

    /// Holds the slopes of all pairs of branches that lie in these parts of the extents.
    [[nodiscard]] Segment slopes(Segment own, Segment other) const {
      const double one = 2 * speed * (own.low - other.high);
      const double another = 2 * speed * (own.high - other.low);
      return {std::min(one, another), std::max(one, another)};
    }

    [[nodiscard]] Motion reversed() const { return {along, -speed, curvature, other_extent, extent}; }
  };

  /// The more slack rivals have, the steeper a slope must be to matter, until at last none is steep enough.
  void exclude(int list, const Motion& forward, Exclusions& found) const {
    const int first_cluster = list / k_;
    const std::array motions{forward, forward.reversed()};
    const Segment all_slopes = forward.slopes(forward.extent, forward.other_extent);
    Segment harmless{0, 0};
    for (int at = 0; const RivalRuns::Run& run : rivals_.runs(list)) {
      if (at++ % 8 == 0) harmless = found.harmless_slopes(forward.curvature, run.least_slack);
      if (harmless.holds(all_slopes)) return;
      const Motion& motion = motions[branches_[run.branch].cluster == first_cluster ? 0 : 1];
      // There the samples' own slopes count, and not those of their branches' centres.
      if (linkage_ == Algorithm::complete) {
        for (int i = 0; i < run.count; ++i) found.add(all_too_close(run.branch, run.rivals[i], motion, found));
        continue;
      }
      const Segment place{motion.along[run.branch], motion.along[run.branch]};
      if (harmless.holds(motion.slopes(place, motion.other_extent))) continue;
      if (harmless.holds(motion.slopes(place, run.extent(motion.along)))) continue;
      for (int i = 0; i < run.count; ++i) {
        const double slope = motion.slope(run.branch, run.rivals[i]);
        if (harmless.holds({slope, slope})) [[likely]]
          continue;
        if (found.add(where_negative(motion.curvature, slope, rivals_.slacks(run)[i]))) {
          harmless = found.harmless_slopes(motion.curvature, run.least_slack);
        }
      }
    }
  }

  [[nodiscard]] std::span<const int> samples_of(int branch) const {
    return std::span(leaves_).subspan(branches_[branch].first, branches_[branch].size);
  }

  /// Complete linkage would merge two branches only where every pair of their samples is close enough.
  [[nodiscard]] Segment all_too_close(int own, int other, const Motion& motion, const Exclusions& known) const {
    const double height = std::min(branches_[own].peak, branches_[other].peak);
    Segment common{-infinity, infinity};
    for (const int i : samples_of(own)) {
      for (const int j : samples_of(other)) {
        const Segment close = where_negative(motion.curvature, motion.slope(i, j), squares_(j, i) - height);
        common = {std::max(common.low, close.low), std::min(common.high, close.high)};
        if (common.empty() || known.covers(common)) return common;
      }
    }
    return common;
  }

  /// `between` has the mean squared distance from the branch's samples to each slot's, or the largest for complete
  /// linkage.
  void add_rivals(int branch, const double* between, std::span<const Indices> slots_by_cluster) {
    const Branch& one = branches_[branch];
    for (int cluster = 0; cluster < std::ssize(slots_by_cluster); ++cluster) {
      if (cluster == one.cluster) continue;
      found_.clear();
      for (const int slot : slots_by_cluster[cluster]) {
        const Branch& other = branches_[branch_at_[slot]];
        const double height = std::min(one.peak, other.peak);
        if (height == -infinity) continue;
        const double weight = linkage_ == Algorithm::ward ? 2.0 * one.size * other.size / (one.size + other.size) : 1;
        found_.push_back(
            {branch_at_[slot], std::max(between[slot] - one.spread - other.spread - height / weight, 0.0)});
      }
      rivals_.add(std::min(cluster, one.cluster) * k_ + std::max(cluster, one.cluster), branch, found_);
    }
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
    const auto samples = static_cast<int>(between.rows());
    branch_at_ = all_indices(samples);
    std::vector<Indices> slots = clusters_of(labels_);
    std::vector<double> shares;
    const auto mix = [&](double share, double to_left, double to_right) {
      return linkage_ == Algorithm::complete ? std::max(to_left, to_right) : share * to_left + (1 - share) * to_right;
    };
    // Writing across the columns would miss the cache every time, so each hears of the merges only when it is needed.
    Indices heard(samples);
    const auto column_of = [&](int slot) {
      double* const column = between.col(slot).data();
      for (std::size_t step = std::exchange(heard[slot], shares.size()); step < shares.size(); ++step) {
        column[tree[step].kept] = mix(shares[step], column[tree[step].kept], column[tree[step].absorbed]);
      }
      return column;
    };
    for (const Merge& merge : tree) {
      checkpoint(32.0 * samples);
      for (const Indices& of_cluster : slots) {
        for (const int slot : of_cluster) {
          double& peak = branches_[branch_at_[slot]].peak;
          peak = std::max(peak, merge.height);
        }
      }
      double* const to_left = column_of(merge.kept);
      const double* const to_right = column_of(merge.absorbed);
      const Branch parent = joined(branch_at_[merge.kept], branch_at_[merge.absorbed], to_left[merge.absorbed]);
      add_rivals(parent.left, to_left, slots);
      add_rivals(parent.right, to_right, slots);
      std::erase(slots[parent.cluster], merge.absorbed);
      for (const Indices& of_cluster : slots) {
        for (const int slot : of_cluster) to_left[slot] = mix(parent.left_share, to_left[slot], to_right[slot]);
      }
      shares.push_back(parent.left_share);
      ++heard[merge.kept];
      branch_at_[merge.kept] = static_cast<int>(branches_.size());
      branches_.push_back(parent);
    }
    for (int cluster = 1; cluster < k_; ++cluster) {
      for (const int slot : slots[cluster]) {
        checkpoint(32.0 * samples);
        add_rivals(branch_at_[slot], column_of(slot), std::span(slots).first(cluster));
      }
    }
  }

  Algorithm linkage_;
  int k_;
  Labels labels_;
  Indices leaves_;
  std::vector<Branch> branches_;
  Indices branch_at_;         ///< By the lowest sample of each branch that exists, which is its slot.
  std::vector<Rival> found_;  ///< Scratch.
  RivalRuns rivals_{0, 0};    ///< A list for each pair of clusters.
  Matrix squares_;            ///< Only for complete linkage.
};

}  // namespace

std::unique_ptr<Event> tree_event(Matrix squared_distances, Algorithm linkage, int k) {
  return std::make_unique<TreeEvent>(std::move(squared_distances), linkage, k);
}

}  // namespace holdfast::selective
