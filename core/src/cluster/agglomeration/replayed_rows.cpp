#include "cluster/agglomeration/replayed_rows.hpp"

#include <algorithm>

namespace holdfast {

ReplayedRows::ReplayedRows(const Dissimilarities& distances)
    : distances_(distances),
      clusters_(distances.size()),
      names_(distances.size() + list_padding),
      sizes_(distances.size() + list_padding, 1),
      sample_rows_(distances.size() + list_padding, 2) {}

void ReplayedRows::start(Members members) {
  members_ = members;
  count_ = static_cast<int>(members.size());
  spare_rows_ = free_rows(merged_rows_, count_ + list_padding, count_ / 2);
  steps_.clear();
  merged_.clear();
  replay_cost_ = 0;
  for (int slot = 0; const int name : members) {
    names_[slot] = name;
    sizes_[slot] = 1;
    clusters_[name] = {.slot = slot++, .steps = 0, .listed = -1, .row = nullptr, .size = 1};
  }
}

void ReplayedRows::read_sample(int name, int side, Members others) {
  distances_.read(name, others, clusters_[name].row = sample_rows_.col(side).data());
}

/// Does all of a merge but its formula: the rows of both parts get the new order of slots. Returns the new cluster's
/// row, which is that of a part if either is a merged one.
double* ReplayedRows::take(const Step& step) {
  const bool waits = !steps_.empty() && (steps_.back().kept == step.kept || steps_.back().kept == step.absorbed);
  replay_cost_ += waits ? waiting_cost : 1;
  steps_.push_back(step);
  const int last = --count_;
  for (const int slot : {step.kept, step.absorbed}) {
    const Cluster part = clusters_[names_[slot]];
    part.row[step.absorbed] = part.row[last];
    part.row[step.kept] = never;
    store_four(part.row + last, four_nevers);
    if (part.listed < 0) continue;
    spare_rows_.push_back(part.row);
    clusters_[merged_[part.listed] = merged_.back()].listed = part.listed;
    merged_.pop_back();
  }
  double* const row = spare_rows_.back();
  spare_rows_.pop_back();
  const int name = names_[step.kept] = std::min(names_[step.kept], names_[step.absorbed]);
  clusters_[names_[step.absorbed] = names_[last]].slot = step.absorbed;
  sizes_[step.absorbed] = sizes_[last];
  sizes_[step.kept] = step.joined.size_a + step.joined.size_b;
  clusters_[name] = {step.kept, static_cast<int>(steps_.size()), static_cast<int>(merged_.size()), row,
                     sizes_[step.kept]};
  merged_.push_back(name);
  return row;
}

}  // namespace holdfast
