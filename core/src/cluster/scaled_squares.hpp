#pragma once

#include "cluster/clusterer.hpp"
#include "holdfast/checkpoint.hpp"

namespace holdfast {

/// A space's squared distances in single precision, in units of the largest so that none overflows.
class ScaledSquares {
 public:
  /// The space must outlive this.
  explicit ScaledSquares(const Space& space) : space_(&space), largest_(space.distances.maxCoeff()) {
    if (largest_ == 0) largest_ = 1;
  }

  [[nodiscard]] double unit() const { return space_->is_squared() ? largest_ : largest_ * largest_; }

  /// Those between some members, in columns that zeros pad to a number of rows.
  void gather(Members members, Eigen::MatrixXf& squares, Index rows) const {
    const auto count = static_cast<Index>(members.size());
    squares.resize(rows, count);
    const double scale = 1 / largest_;
    for (Index j = 0; j < count; ++j) {
      checkpoint(4.0 * count);
      const double* from = space_->distances.col(members[j]).data();
      float* to = squares.col(j).data();
      for (const int member : members) *to++ = static_cast<float>(from[member] * scale);
      squares.col(j).tail(rows - count).setZero();
      if (!space_->is_squared()) squares.col(j) = squares.col(j).cwiseAbs2();
    }
  }

 private:
  const Space* space_;
  double largest_;
};

}  // namespace holdfast
