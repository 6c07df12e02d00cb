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

  void toggle(unsigned number) { words_[number / 64] ^= bit_of(number); }

  [[nodiscard]] bool contains(unsigned number) const { return (words_[number / 64] & bit_of(number)) != 0; }

  [[nodiscard]] int count_below(unsigned number) const {
    int below = std::popcount(words_[number / 64] & (bit_of(number) - 1));
#pragma clang loop vectorize(disable) unroll(disable)
    for (const std::uint64_t word : std::span(words_).first(number / 64)) below += std::popcount(word);
    return below;
  }

  /// Fills a list that is no longer than the set.
  void list_lowest(std::span<int> list) const {
    int first = 0;
    std::uint64_t word = words_[0];
    for (int& number : list) {
      while (word == 0) word = words_[(first += 64) / 64];
      number = first + std::countr_zero(word);
      word &= word - 1;
    }
  }

 private:
  static std::uint64_t bit_of(unsigned number) { return std::uint64_t{1} << number % 64; }

  std::vector<std::uint64_t> words_;
};

}  // namespace holdfast
