#pragma once

// Agglomeration by Lance and Williams's formulas, after Müllner's (2011) generic algorithm.
//
// The distance between two clusters belongs to the younger one, so it never changes while both exist. A sample's
// distances are read where they lie, in the matrix that all subsamples share, and a merge writes one row. Each cluster
// queues its nearest older one, and looks again only if that has gone by the time its turn comes.

#include <functional>
#include <limits>
#include <utility>

#include "cluster/pair_queue.hpp"
#include "cluster/tree.hpp"
#include "support/simd.hpp"

namespace holdfast {

/// The merge of clusters a and b, as the formulas need it.
struct Joined {
  double size_a;
  double size_b;
  double height;
};

/// Builds trees on subsets of one symmetric matrix, which must outlive it.
class Agglomeration {
 public:
  Agglomeration(const Matrix& dissimilarities, bool square_them);

  /// `members` are in increasing order. `update(joined, to_a, to_b, size)` gives the distances from a merge to two
  /// other clusters at once.
  template <class Update>
  Tree build(Members members, Update update) {
    start(members);
    Tree tree;
    tree.reserve(members.size());
    while (count_ > 1) {
      const auto [height, owner, other] = closest_pair();
      tree.push_back({clusters_[std::min(owner, other)].position, clusters_[std::max(owner, other)].position, height});
      merge(other, owner, std::bind_front(update, Joined{sizes_[other], sizes_[owner], height}));
    }
    return tree;
  }

 private:
  /// Kept at the index of its lowest sample, which names it.
  struct Cluster {
    int birth;
    int position;    ///< Of that sample among the members.
    double* merged;  ///< Its row, unless it is a single sample.
  };

  void start(Members members);
  [[nodiscard]] PairQueue::Pair closest_pair();
  void list_neighbours();
  [[nodiscard]] PairQueue::Pair nearest_older(int name);
  [[nodiscard]] PairQueue::Pair search_row(int name, int older);
  [[nodiscard]] PairQueue::Pair nearest_found(int name, int older, simd::Doubles least);
  [[nodiscard]] int place_of(int name) const;
  std::pair<int, int> retire(int older, int younger);
  [[nodiscard]] double* take_row(int older, int younger);
  void admit(int name, int absorbed, double* row, simd::Doubles least);

  template <class Update>
  void merge(int older, int younger, Update update) {
    using simd::Doubles;
    const double* const row_of_older = rows_[older];
    const double* const row_of_younger = rows_[younger];
    const bool square_older = square_ && clusters_[older].merged == nullptr;
    const bool square_younger = square_ && clusters_[younger].merged == nullptr;
    const auto [before_older, before_younger] = retire(older, younger);
    double* const row = take_row(older, younger);

    int* const names = names_.data();
    const double* const* const rows = rows_.data();
    const double* const sizes = sizes_.data();
    double* const found = found_.data();
    Doubles least = Doubles{} + std::numeric_limits<double>::infinity();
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
    const auto squared = [&](const double* values, int x, int y) { return along(values, x, y) * along(values, x, y); };
    const auto to_samples = [&](auto from_older, auto from_younger) {
      until(samples_, [&](int x, int y) {
        return update(from_older(row_of_older, x, y), from_younger(row_of_younger, x, y), Doubles{1, 1});
      });
    };
    // Samples are the oldest clusters: if the younger is one, so is the older.
    if (square_younger) {
      to_samples(squared, squared);
    } else if (square_older) {
      to_samples(squared, along);
    } else {
      to_samples(along, along);
    }
    until(std::max(before_older, at), [&](int x, int y) {
      return update(along(row_of_older, x, y), along(row_of_younger, x, y), along(sizes, x, y));
    });
    until(std::max(before_younger, at),
          [&](int x, int y) { return update(down(older, x, y), along(row_of_younger, x, y), along(sizes, x, y)); });
    until(count_, [&](int x, int y) { return update(down(older, x, y), down(younger, x, y), along(sizes, x, y)); });
    admit(std::min(older, younger), std::max(older, younger), row, least);
  }

  const Matrix* dissimilarities_;
  bool square_;
  int count_ = 0;    ///< Of clusters that exist.
  int samples_ = 0;  ///< How many of those are single samples.
  int clock_ = 0;
  Indices names_;                      ///< Of the clusters that exist, from the oldest. Single samples come first.
  std::vector<std::uint64_t> living_;  ///< A bit for each birth, set while that cluster exists.
  std::vector<Cluster> clusters_;
  std::vector<const double*> rows_;  ///< Each cluster's distances to the older ones, by their names.
  std::vector<double> sizes_;
  std::vector<double> found_;  ///< The distances that were last looked at, in the order of `names_`.
  Matrix merged_rows_;
  std::vector<double*> spare_rows_;
  PairQueue queue_;
  Eigen::MatrixXi neighbours_;  ///< Once there have been a few trees: each sample's nearest lower ones, then itself.
  int trees_ = 0;
};

}  // namespace holdfast
