#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace holdfast {

/// A set of small whole numbers that can say how many of them lie below one.
class RankSet {
 public:
  /// Empties it, and makes room for the numbers below `end`.
  void reset(std::size_t end) { words_.assign(end / 64 + 1, 0); }

  void insert(unsigned number) { words_[number / 64] |= bit_of(number); }
  void erase(unsigned number) { words_[number / 64] &= ~bit_of(number); }

  [[nodiscard]] bool contains(unsigned number) const { return (words_[number / 64] & bit_of(number)) != 0; }

  [[nodiscard]] int count_below(unsigned number) const {
    int below = std::popcount(words_[number / 64] & (bit_of(number) - 1));
    // A loop over all words is one whose end the processor foresees.
#pragma clang loop vectorize(disable) unroll(disable)
    for (unsigned at = 0; const std::uint64_t word : words_) below += std::popcount(word) & -int{at++ < number / 64};
    return below;
  }

  /// Writes those below `end` to a list that has room for them, in increasing order.
  [[nodiscard]] std::span<int> list_below(unsigned end, int* list) const {
    int* next = list;
    for (unsigned first = 0; first < end; first += 64) {
      std::uint64_t word = words_[first / 64] & (end - first < 64 ? bit_of(end) - 1 : ~std::uint64_t{});
      for (; word != 0; word &= word - 1) *next++ = static_cast<int>(first) + std::countr_zero(word);
    }
    return {list, next};
  }

 private:
  static std::uint64_t bit_of(unsigned number) { return std::uint64_t{1} << number % 64; }

  std::vector<std::uint64_t> words_;
};

}  // namespace holdfast
