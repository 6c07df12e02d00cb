#pragma once

#include <array>
#include <span>

#include "holdfast/types.hpp"
#include "inference/selective/segments.hpp"
#include "support/simd.hpp"

namespace holdfast::selective {

/// A branch of a tree whose squared distance from another may shrink by `slack` at most.
struct Rival {
  int branch;
  double slack;
};

/// The rivals of all branches, in short runs that share a branch and have similar slack. A whole run can then be passed
/// over, and only the runs need sorting.
class RivalRuns {
 public:
  static constexpr int run_length = 32;

  struct Run {
    double least_slack;
    int first;  ///< Of its slacks.
    std::uint16_t branch;
    std::uint16_t count;
    /// The last one fills what is left. No matrix that fits the memory has more branches than these can name.
    std::array<std::uint16_t, run_length> rivals;

    /// The least and the greatest of its rivals' values.
    [[nodiscard]] Segment extent(const double* values) const {
      simd::Doubles low{infinity, infinity};
      simd::Doubles high = -low;
      for (int at = 0; at < run_length; at += 4) {
        const simd::Doubles one{values[rivals[at]], values[rivals[at + 1]]};
        const simd::Doubles other{values[rivals[at + 2]], values[rivals[at + 3]]};
        low = simd::min(low, simd::min(one, other));
        high = simd::max(high, simd::max(one, other));
      }
      return {std::min(low[0], low[1]), std::max(high[0], high[1])};
    }
  };

  /// With room for so many rivals.
  RivalRuns(int lists, std::size_t room);

  void add(int list, int branch, std::span<const Rival> rivals);

  /// Puts the runs with the least slack first.
  void sort();

  [[nodiscard]] std::span<const Run> runs(int list) const { return lists_[list]; }
  [[nodiscard]] const double* slacks(const Run& run) const { return &slacks_[run.first]; }

 private:
  std::vector<std::vector<Run>> lists_;
  Vector slacks_;
  int count_ = 0;
  Indices starts_;
  std::vector<std::uint16_t> sorted_;
};

}  // namespace holdfast::selective
