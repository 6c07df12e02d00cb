#pragma once

#include "cluster/agglomeration/dissimilarities.hpp"
#include "cluster/agglomeration/rank_set.hpp"
#include "cluster/agglomeration/scan.hpp"
#include "cluster/clusterer.hpp"

namespace holdfast {

/// The members that no merge has taken yet, and the nearest of them below each.
class LoneSamples {
 public:
  explicit LoneSamples(const Dissimilarities& distances);

  /// `members` are in increasing order.
  void start(Members members);

  /// If it is still here.
  void remove(int sample) {
    present_.erase(sample);
    is_whole_ = false;
  }

  /// Of tied ones the lowest, and the sample itself at a distance of `never` if there is none.
  ///
  /// To put off a search, it may name a sample that has gone and is nearer than all that are left, unless that is the
  /// `last_answer`. Most samples are taken before such a bound is reached.
  [[nodiscard]] Nearest nearest_below(int sample, int last_answer) {
    if (neighbours_.size() == 0 || sample == 0) return search_row(sample);
    const int* other = neighbours_.col(sample).data();
    while (!present_.contains(*other)) ++other;
    const int answer = *other == sample ? other[-1] : *other;
    return answer == last_answer ? search_row(sample) : Nearest{distances_.between(sample, answer), answer};
  }

 private:
  [[nodiscard]] Nearest search_row(int sample);
  [[nodiscard]] Nearest nearest_among(int sample, Members others);
  void list_neighbours();

  Dissimilarities distances_;
  RankSet present_;
  bool is_whole_ = false;  ///< Whether every sample of the matrix is present.
  Indices everyone_;
  Indices listed_;
  std::vector<double> found_;
  Eigen::MatrixXi neighbours_;  ///< Once there has been a subset: each sample's nearest lower ones, then itself.
};

}  // namespace holdfast
