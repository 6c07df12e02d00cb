#pragma once

#include "cluster/agglomeration/rank_set.hpp"
#include "cluster/clusterer.hpp"

namespace holdfast {

/// The members that no merge has taken yet, and the nearest of them below each.
class LoneSamples {
 public:
  /// The matrix must outlive this.
  explicit LoneSamples(const Matrix& distances) : distances_(&distances) {}

  /// `members` are in increasing order.
  void start(Members members);

  /// If it is still here.
  void remove(int sample) {
    present_.erase(sample);
    is_whole_ = false;
  }

  /// Of tied ones the lowest, and the sample itself if there is none.
  [[nodiscard]] int nearest_below(int sample) {
    if (neighbours_.size() > 0) {
      const int* other = neighbours_.col(sample).data();
      while (!present_.contains(*other)) ++other;
      if (*other != sample) return *other;
    }
    return search_row(sample);
  }

 private:
  [[nodiscard]] int search_row(int sample);
  void list_neighbours();

  const Matrix* distances_;
  RankSet present_;
  bool is_whole_ = false;       ///< Whether every sample of the matrix is present.
  Eigen::MatrixXi neighbours_;  ///< Once there have been a few trees: each sample's nearest lower ones, then itself.
  int starts_ = 0;
};

}  // namespace holdfast
