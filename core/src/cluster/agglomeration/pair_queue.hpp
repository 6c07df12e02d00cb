#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace holdfast {

/// One pair for each owner at most, and the closest of them all. Of tied pairs the one with the lowest names wins, and
/// of equal ones the lower owner's, which spares a sample a new search when a cluster is about to take it in. A
/// tournament on whole numbers branches only on ties, where a heap would mispredict at every level.
class PairQueue {
 public:
  struct Pair {
    double height;  ///< Not negative, so that its bits are in its order.
    int owner;
    int other;
  };

  explicit PairQueue(int owners) : entries_(2 * static_cast<std::size_t>(owners)) {}

  void reset() {
    for (int owner = 0; Entry& entry : std::span(entries_).subspan(entries_.size() / 2)) entry = empty(owner++);
  }

  /// For filling it at the start. `play` must follow.
  void enter(Pair pair) { entries_[entries_.size() / 2 + pair.owner] = entry_of(pair); }

  void play() {
    for (std::size_t node = entries_.size() / 2; node-- > 1;)
      entries_[node] = winner_of(entries_[2 * node], entries_[2 * node + 1]);
  }

  void set(Pair pair) { replay(pair.owner, entry_of(pair)); }

  void clear(int owner) { replay(owner, empty(owner)); }

  [[nodiscard]] Pair top() const {
    const auto [height, names] = entries_[1];
    const auto low = static_cast<int>(names >> 32);
    const auto high = static_cast<int>(names) >> 1;
    const bool low_owns = (names & 1) == 0;
    return {std::bit_cast<double>(height), low_owns ? low : high, low_owns ? high : low};
  }

 private:
  struct Entry {
    std::int64_t height;
    std::int64_t names;
  };

  /// Above every height, and tied with no other.
  static Entry empty(int owner) { return {std::numeric_limits<std::int64_t>::max() - owner, 0}; }

  static Entry entry_of(Pair pair) {
    const std::int64_t low = std::min(pair.owner, pair.other);
    const std::int64_t high = std::max(pair.owner, pair.other);
    return {std::bit_cast<std::int64_t>(std::abs(pair.height)), low << 32 | high << 1 | (pair.owner != low)};
  }

  static Entry winner_of(Entry one, Entry rival) {
    if (rival.height == one.height) [[unlikely]]
      return {one.height, std::min(one.names, rival.names)};
    const bool loses = rival.height < one.height;
    return {loses ? rival.height : one.height, loses ? rival.names : one.names};
  }

  void replay(int owner, Entry winner) {
    Entry* const entries = entries_.data();
    std::size_t node = entries_.size() / 2 + owner;
    for (; node > 1; node /= 2) {
      entries[node] = winner;
      winner = winner_of(winner, entries[node ^ 1]);
    }
    entries[1] = winner;
  }

  std::vector<Entry> entries_;
};

}  // namespace holdfast
