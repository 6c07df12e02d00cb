#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include "holdfast/types.hpp"

namespace holdfast {

/// A table that is read a few features at a time, so that the core need not hold a copy of it.
/// Only the analysis's own thread may read.
class FeatureSource {
 public:
  /// Fills a matrix with the features from `first` on.
  using Reader = std::function<void(Index first, Matrix& block)>;

  FeatureSource(Index samples, Index features, Reader reader)
      : samples_(samples), features_(features), reader_(std::move(reader)) {}

  /// The table must outlive this.
  FeatureSource(const Matrix& table)
      : FeatureSource(table.rows(), table.cols(),
                      [&table](Index first, Matrix& block) { block = table.middleCols(first, block.cols()); }) {}

  [[nodiscard]] Index samples() const { return samples_; }
  [[nodiscard]] Index features() const { return features_; }

  [[nodiscard]] Matrix read(Index first, Index count) const {
    Matrix block(samples_, count);
    reader_(first, block);
    return block;
  }

  [[nodiscard]] Matrix read_all() const { return read(0, features_); }

  /// Calls `visit(first, block)` for each run of at most `width` features, in order.
  void for_each_block(Index width, const std::function<void(Index, Matrix&)>& visit) const {
    for (Index first = 0; first < features_; first += width) {
      Matrix block = read(first, std::min(width, features_ - first));
      visit(first, block);
    }
  }

 private:
  Index samples_;
  Index features_;
  Reader reader_;
};

}  // namespace holdfast
