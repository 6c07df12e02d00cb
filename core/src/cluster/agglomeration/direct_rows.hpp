#pragma once

// The distances between the clusters of a growing tree, for a matrix that fits the cache.
//
// The distance between two clusters belongs to the younger one, so it never changes while both exist. A sample's
// distances are read where they lie, in the matrix that all subsamples share, and a merge writes one row.

#include <utility>

#include "cluster/agglomeration/dissimilarities.hpp"
#include "cluster/agglomeration/rank_set.hpp"
#include "cluster/agglomeration/scan.hpp"
#include "cluster/clusterer.hpp"

namespace holdfast {

class DirectRows {
 public:
  explicit DirectRows(const Dissimilarities& distances);

  void start(Members members);

  /// From a merged cluster to the older ones.
  template <class Update>
  [[nodiscard]] Scan look(int name, Update /*unused*/) {
    const auto older = std::span(names_).first(living_.count_below(births_[name]));
    return scan_of(found_.data(), older, gather(rows_[name], older, found_.data()));
  }

  /// Returns the distances from the new cluster to all others.
  template <class Update>
  Scan merge(int older, int younger, double height, Update formula) {
    using simd::Doubles;
    if (births_[older] > births_[younger]) std::swap(older, younger);
    const auto update = std::bind_front(formula, Joined{sizes_[older], sizes_[younger], height});
    const double* const row_of_older = rows_[older];
    const double* const row_of_younger = rows_[younger];
    const auto [before_older, before_younger] = retire(older, younger);
    double* const row = take_row(older, younger);

    int* const names = names_.data();
    const double* const* const rows = rows_.data();
    const double* const sizes = sizes_.data();
    double* const found = found_.data();
    simd::Doubles least = two_nevers;
    int at = 0;
    const auto until = [&](int end, auto distances) {
      if (at == end) return;
      // An odd last cluster is taken twice.
      const int next = std::exchange(names[end], names[end - 1]);
      for (; at < end; at += 2) {
        const int x = names[at];
        const int y = names[at + 1];
        const Doubles pair = distances(x, y);
        row[x] = pair[0];
        row[y] = pair[1];
        simd::store(found + at, pair);
        least = simd::min(least, pair);
      }
      names[end] = next;
      at = end;
    };
    const auto along = [](const double* values, int x, int y) { return Doubles{values[x], values[y]}; };
    const auto down = [&](int name, int x, int y) { return Doubles{rows[x][name], rows[y][name]}; };
    until(samples_,
          [&](int x, int y) { return update(along(row_of_older, x, y), along(row_of_younger, x, y), Doubles{1, 1}); });
    until(std::max(before_older, at), [&](int x, int y) {
      return update(along(row_of_older, x, y), along(row_of_younger, x, y), along(sizes, x, y));
    });
    until(std::max(before_younger, at),
          [&](int x, int y) { return update(down(older, x, y), along(row_of_younger, x, y), along(sizes, x, y)); });
    until(count_, [&](int x, int y) { return update(down(older, x, y), down(younger, x, y), along(sizes, x, y)); });
    return admit(std::min(older, younger), std::max(older, younger), row, least);
  }

 private:
  /// Takes two clusters off the list, and returns how many of the others are older than each.
  [[gnu::always_inline]] std::pair<int, int> retire(int older, int younger) {
    using simd::Ints;
    const int first = living_.count_below(births_[older]);
    const int second = living_.count_below(births_[younger]) - 1;
    for (const int name : {older, younger}) {
      living_.erase(births_[name]);
      samples_ -= merged_[name] == nullptr ? 1 : 0;
    }
    count_ -= 2;
    int* names = names_.data();
    Ints places = Ints{0, 1, 2, 3} + first;
    for (int at = first, end = count_; at < end; at += 4, places += 4) {
      simd::store(names + at, places < second ? simd::load<Ints>(names + at + 1) : simd::load<Ints>(names + at + 2));
    }
    return {first, second};
  }

  /// A merge overwrites the row of one of its parts, if either has one.
  [[gnu::always_inline]] double* take_row(int older, int younger) {
    for (const int name : {older, younger}) {
      spare_rows_[spare_count_] = merged_[name];
      spare_count_ += merged_[name] != nullptr ? 1 : 0;
    }
    return spare_rows_[--spare_count_];
  }

  [[gnu::always_inline]] Scan admit(int name, int absorbed, double* row, simd::Doubles least) {
    living_.insert(births_[name] = clock_++);
    rows_[name] = merged_[name] = row;
    sizes_[name] += sizes_[absorbed];
    names_[count_] = name;
    return scan_of(found_.data(), std::span(names_).first(count_++), least);
  }

  Dissimilarities distances_;
  int count_ = 0;    ///< Of clusters that exist.
  int samples_ = 0;  ///< How many of those are single samples.
  int clock_ = 0;
  Indices names_;  ///< Of the clusters that exist, from the oldest. Single samples come first.
  Indices births_;
  RankSet living_;                   ///< The births of the clusters that exist.
  std::vector<const double*> rows_;  ///< Each cluster's distances to the older ones, by their names.
  std::vector<double*> merged_;      ///< The same, unless it is a single sample.
  std::vector<double> sizes_;
  std::vector<double> found_;  ///< The distances that were last looked at, in the order of `names_`.
  Matrix merged_rows_;
  std::vector<double*> spare_rows_;
  int spare_count_ = 0;
};

}  // namespace holdfast
