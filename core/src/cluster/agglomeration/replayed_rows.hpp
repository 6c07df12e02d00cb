#pragma once

// The distances between the clusters of a growing tree, without ever reading a large matrix by columns.
//
// The clusters fill the first slots of a row without gaps: a merge takes the slot of one part, and the last cluster
// moves to that of the other. No row hears of a merge until it is needed. Then it replays all that it has missed,
// while it is in the cache. A sample's row starts from the matrix that all subsamples share.

#include <array>

#include "cluster/agglomeration/scan.hpp"
#include "cluster/clusterer.hpp"
#include "support/prefetch.hpp"

namespace holdfast {

class ReplayedRows {
 public:
  /// The matrix must outlive this.
  ReplayedRows(const Matrix& distances, bool square_them);

  /// The members must outlive the tree's growth.
  void start(Members members);

  /// From a merged cluster to all others.
  template <class Update>
  [[nodiscard]] Scan look(int name, Update update) {
    return scan_of(row_of(name, update));
  }

  /// Returns the distances from the new cluster to all others.
  template <class Update>
  Scan merge(int one, int other, double height, Update update) {
    if (clusters_[one].slot > clusters_[other].slot) std::swap(one, other);
    const Step step{clusters_[one].slot, clusters_[other].slot, {clusters_[one].size, clusters_[other].size, height}};
    double* const row = row_of(one, update);
    double* const other_row = row_of(other, update);
    take(step, row, other_row);
    const double* const sizes = sizes_.data();
    simd::Doubles least = two_nevers;
    for (int at = 0, end = count_; at < end; at += 4) {
      Four four = load_four(row + at);
      for (int h = 0; h < 2; ++h) {
        four[h] = update(step.joined, four[h], load_four(other_row + at)[h], load_four(sizes + at)[h]);
      }
      store_four(row + at, four);
      least = lesser(least, four);
    }
    return {row, std::span(names_).first(count_), least};
  }

 private:
  struct Cluster {
    int slot;
    int steps;   ///< How many merges its row has heard of.
    int listed;  ///< Its place in `merged_`.
    double* row;
    double size;
  };

  /// A merge, by slots.
  struct Step {
    int kept;
    int absorbed;
    Joined joined;
  };

  template <class Update>
  void catch_up(Cluster& cluster, Update update) {
    using simd::Doubles;
    double* const row = cluster.row;
    const Doubles size{cluster.size, cluster.size};
    const double* last = row + members_.size() - cluster.steps;
    for (const Step& step : std::span(steps_).subspan(cluster.steps)) {
      double& kept = row[step.kept];
      double& absorbed = row[step.absorbed];
      kept = update(step.joined, Doubles{kept, kept}, Doubles{absorbed, absorbed}, size)[0];
      absorbed = *--last;
    }
    cluster.steps = static_cast<int>(steps_.size());
  }

  template <class Update>
  [[gnu::noinline]] double* row_of(int name, Update update) {
    Cluster& cluster = clusters_[name];
    // Where a few clusters take in one sample after another, asking them is less work than replaying their growth.
    if (cluster.row == nullptr && merged_.size() * 12 < steps_.size()) {
      read_sample(name, std::span(names_).first(count_));
      for (const int other : merged_) {
        catch_up(clusters_[other], update);
        cluster.row[clusters_[other].slot] = clusters_[other].row[cluster.slot];
      }
    } else {
      if (cluster.row == nullptr) {
        read_sample(name, members_);
      } else {
        prefetch(cluster.row, members_.size() - cluster.steps);
      }
      catch_up(cluster, update);
    }
    cluster.row[cluster.slot] = never;
    return cluster.row;
  }

  void read_sample(int name, Members others);
  void take(const Step& step, double* row, double* other_row);
  [[nodiscard]] Scan scan_of(double* row) const;

  const Matrix* distances_;
  bool square_;
  Members members_;
  int count_ = 0;
  std::vector<Step> steps_;
  std::vector<Cluster> clusters_;  ///< By name.
  Indices names_;                  ///< By slot.
  std::vector<double> sizes_;      ///< By slot.
  Indices merged_;                 ///< The names of the clusters that are not single samples.
  Matrix rows_;
  std::vector<double*> spare_rows_;
};

}  // namespace holdfast
