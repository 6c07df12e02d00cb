#pragma once

// Sums over the features for pairs of rows: the one kernel behind distances, Gram matrices and repeated products.
// Eigen's own product packs its operands again at every call, and in wasm reaches two thirds of this speed.

#include <algorithm>

#include "holdfast/checkpoint.hpp"
#include "holdfast/execution.hpp"
#include "holdfast/types.hpp"
#include "support/parallel.hpp"
#include "support/prefetch.hpp"

namespace holdfast {

/// The rows of a matrix in groups that fill two vectors, each group stored feature by feature.
template <class Scalar>
class Panels {
 public:
  static constexpr int height = 32 / sizeof(Scalar);
  static constexpr int tile_width = 4;
  using Slice = Eigen::Array<Scalar, height, 1>;
  using Tile = Eigen::Array<Scalar, height, tile_width>;

  Panels() = default;

  template <class Rows>
  explicit Panels(const Eigen::DenseBase<Rows>& rows)
      : rows_(rows.rows()), depth_(rows.cols()), slices_(height, depth_ * ((rows_ + height - 1) / height)) {
    const Index run = Rows::IsRowMajor ? depth_ : 16;  // Features that are read side by side.
    const Index whole = rows_ / height;
    for (Index first = 0; first < depth_; first += run) {
      const Index count = std::min(run, depth_ - first);
      checkpoint(4.0 * rows_ * count);
      for (Index panel = 0; panel < whole; ++panel) {
        slices_.middleCols(panel * depth_ + first, count) =
            rows.template block<height, Eigen::Dynamic>(panel * height, first, height, count).template cast<Scalar>();
      }
    }
    if (rows_ % height == 0) return;
    slices_.rightCols(depth_).setZero();
    slices_.topRightCorner(rows_ % height, depth_) = rows.bottomRows(rows_ % height).template cast<Scalar>();
  }

  [[nodiscard]] Index rows() const { return rows_; }

  /// A row's first value. Its next is `height` further on.
  [[nodiscard]] const Scalar* start_of(Index row) const {
    return slices_.data() + row / height * depth_ * height + row % height;
  }

  /// How many rows stay in the second-level cache, a run of features at a time, while all the others stream past them.
  [[nodiscard]] Index strip() const { return height * std::clamp<Index>(rows_ / height / 8, 4, 32); }

  /// Sets `sums(i, j)` to the sum of `term(row i, row j of right)`, for one strip of j. If `lower`, tiles above the
  /// diagonal are left out. Features are added in their order, so no result depends on how the work is cut up.
  template <class Term>
  void fill_strip(Matrix& sums, const Panels& right, Index first_column, bool lower, Term term) const {
    const Index end = std::min(first_column + right.strip(), right.rows_);
    const Index run = end - first_column > rows_that_stay_whole ? features_in_cache : depth_ + 1;
    for (Index first = 0; first == 0 || first < depth_; first += run) {
      const Index count = std::min(run, depth_ - first);
      for (Index i = lower ? first_column : 0; i < rows_; i += height) {
        checkpoint(static_cast<double>((end - first_column) * (count + 16)));
        if (outgrows_cache<Scalar>(slices_.size())) prefetch(start_of(i) + first * height, count * height);
        for (Index j = first_column, last = lower ? std::min(end, i + height) : end; j < last; j += tile_width) {
          const Scalar* ours = start_of(i) + first * height;
          const Scalar* theirs = right.start_of(j) + first * height;
          if (i + height <= rows_ && j + tile_width <= end) {
            add_terms(sums.block<height, tile_width>(i, j), first > 0, ours, theirs, count, term);
          } else {
            const auto edge =
                sums.block(i, j, std::min<Index>(height, rows_ - i), std::min<Index>(tile_width, end - j));
            add_terms(edge, first > 0, ours, theirs, count, term);
          }
        }
      }
    }
  }

 private:
  /// A strip of more rows than this stays in the cache only for so many features at a time.
  static constexpr Index rows_that_stay_whole = 16;
  static constexpr Index features_in_cache = 512;

  /// Sums `count` features into a block no larger than a tile: from zero, unless it `resumes`.
  template <class Block, class Term>
  static void add_terms(Block block, bool resumes, const Scalar* left, const Scalar* right, Index count, Term term) {
    Tile sum = Tile::Zero();
    auto part =
        sum.template topLeftCorner<Block::RowsAtCompileTime, Block::ColsAtCompileTime>(block.rows(), block.cols());
    if (resumes) part = block.template cast<Scalar>();
    sum = with_terms(sum, left, right, count, term);
    block = part.template cast<double>();
  }

  template <class Term>
  [[nodiscard]] static Tile with_terms(Tile sum, const Scalar* left, const Scalar* right, Index count, Term term) {
    for (const Scalar* end = left + count * height; left != end; left += height, right += height) {
      const Slice values = Slice::MapAligned(left);
      for (int c = 0; c < tile_width; ++c) sum.col(c) += term(values, right[c]);
    }
    return sum;
  }

  Index rows_ = 0;
  Index depth_ = 0;
  Eigen::Array<Scalar, height, Eigen::Dynamic> slices_;
};

struct Multiply {
  template <class Slice>
  Slice operator()(const Slice& values, Slice::Scalar other) const {
    return values * other;
  }
};

/// The sum of `term` over the features for every pair of rows. Only the lower triangle is set.
template <class Scalar, class Term>
[[nodiscard]] Matrix lower_pair_sums(const Panels<Scalar>& rows, Term term, const Execution& execution) {
  Matrix sums(rows.rows(), rows.rows());
  const Index strip = rows.strip();
  for_each_index(static_cast<int>((rows.rows() + strip - 1) / strip), execution,
                 [&](int index) { rows.fill_strip(sums, rows, index * strip, true, term); });
  return sums;
}

/// L Rᵀ, or the like with another term.
template <class Scalar, class Term = Multiply>
[[nodiscard]] Matrix inner_products(const Panels<Scalar>& left, const Panels<Scalar>& right, Term term = {}) {
  Matrix sums(left.rows(), right.rows());
  for (Index first = 0; first < right.rows(); first += right.strip()) left.fill_strip(sums, right, first, false, term);
  return sums;
}

}  // namespace holdfast
