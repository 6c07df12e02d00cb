#pragma once

// The distances between the clusters of a growing tree, without ever reading a large matrix by columns.
//
// The clusters fill the first slots of a row without gaps: a merge takes the slot of one part, and the last cluster
// moves to that of the other. No row hears of a merge until it is needed. Then it replays all that it has missed,
// while it is in the cache. A sample's row starts from the matrix that all subsamples share.

#include <array>

#include "cluster/agglomeration/dissimilarities.hpp"
#include "cluster/agglomeration/scan.hpp"
#include "cluster/clusterer.hpp"
#include "support/prefetch.hpp"

namespace holdfast {

class ReplayedRows {
 public:
  explicit ReplayedRows(const Dissimilarities& distances);

  /// The members must outlive the tree's growth.
  void start(Members members);

  /// From a merged cluster to all others.
  template <class Update>
  [[nodiscard]] Scan look(int name, Update update) {
    refresh(name, 0, update);
    return scan_of(clusters_[name].row, std::span(names_).first(count_));
  }

  /// Returns the distances from the new cluster to all others.
  template <class Update>
  Scan merge(int one, int other, double height, Update update) {
    if (clusters_[one].slot > clusters_[other].slot) std::swap(one, other);
    const Step step{clusters_[one].slot, clusters_[other].slot, {clusters_[one].size, clusters_[other].size, height}};
    refresh(one, 0, update);
    refresh(other, 1, update);
    const double* const to_one = clusters_[one].row;
    const double* const to_other = clusters_[other].row;
    double* const row = take(step);
    const double* const sizes = sizes_.data();
    simd::Doubles least = two_nevers;
    for (int at = 0, end = count_; at < end; at += 4) {
      Four four = load_four(to_one + at);
      for (int h = 0; h < 2; ++h) {
        four[h] = update(step.joined, four[h], load_four(to_other + at)[h], load_four(sizes + at)[h]);
      }
      store_four(row + at, four);
      least = lesser(least, four);
    }
    return {row, std::span(names_).first(count_), least};
  }

 private:
  /// In the time that it takes to replay a step: to ask one merged cluster, and to replay a step that must wait for
  /// the one before it.
  static constexpr int asking_cost = 12;
  static constexpr int waiting_cost = 6;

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

  /// Brings a cluster's row up to date. A sample's is put in one of two rows that never leave the cache.
  template <class Update>
  [[gnu::noinline]] void refresh(int name, int side, Update update) {
    Cluster& cluster = clusters_[name];
    // Where a few clusters take in one sample after another, asking them is less work than replaying their growth.
    if (cluster.row == nullptr && asking_cost * std::ssize(merged_) < replay_cost_) {
      read_sample(name, side, std::span(names_).first(count_));
      for (const int other : merged_) {
        catch_up(clusters_[other], update);
        cluster.row[clusters_[other].slot] = clusters_[other].row[cluster.slot];
      }
    } else {
      if (cluster.row == nullptr) {
        read_sample(name, side, members_);
      } else {
        prefetch(cluster.row, members_.size() - cluster.steps);
      }
      catch_up(cluster, update);
    }
    cluster.row[cluster.slot] = never;
  }

  void read_sample(int name, int side, Members others);
  [[nodiscard]] double* take(const Step& step);

  Dissimilarities distances_;
  Members members_;
  int count_ = 0;
  std::vector<Step> steps_;
  int replay_cost_ = 0;            ///< Of all steps.
  std::vector<Cluster> clusters_;  ///< By name.
  Indices names_;                  ///< By slot.
  std::vector<double> sizes_;      ///< By slot.
  Indices merged_;                 ///< The names of the clusters that are not single samples.
  Matrix sample_rows_;
  Matrix merged_rows_;
  std::vector<double*> spare_rows_;
};

}  // namespace holdfast
