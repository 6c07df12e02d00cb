#include "cluster/agglomeration/replayed_rows.hpp"

#include <algorithm>

namespace holdfast {

ReplayedRows::ReplayedRows(const Matrix& distances, bool square_them)
    : distances_(&distances),
      square_(square_them),
      clusters_(distances.rows()),
      names_(distances.rows() + list_padding),
      sizes_(distances.rows() + list_padding, 1) {}

void ReplayedRows::start(Members members) {
  members_ = members;
  count_ = static_cast<int>(members.size());
  spare_rows_ = free_rows(rows_, count_ + list_padding, count_ / 2 + 2);
  steps_.clear();
  merged_.clear();
  for (int slot = 0; const int name : members) {
    names_[slot] = name;
    sizes_[slot] = 1;
    clusters_[name] = {.slot = slot++, .steps = 0, .listed = -1, .row = nullptr, .size = 1};
  }
}

void ReplayedRows::read_sample(int name, Members others) {
  double* const row = clusters_[name].row = spare_rows_.back();
  spare_rows_.pop_back();
  const double* const from = distances_->col(name).data();
  prefetch(from, distances_->rows());
  if (square_) {
    gather(from, others, row, [](auto distance) { return distance * distance; });
  } else {
    gather(from, others, row);
  }
}

/// Does all of a merge but its formula. The new cluster gets the first row, and both rows get the new order of slots.
void ReplayedRows::take(const Step& step, double* row, double* other_row) {
  steps_.push_back(step);
  const int last = --count_;
  for (double* const values : {row, other_row}) {
    values[step.absorbed] = values[last];
    values[step.kept] = never;
    store_four(values + last, four_nevers);
  }
  spare_rows_.push_back(other_row);
  for (const int slot : {step.kept, step.absorbed}) {
    const int listed = clusters_[names_[slot]].listed;
    if (listed < 0) continue;
    clusters_[merged_[listed] = merged_.back()].listed = listed;
    merged_.pop_back();
  }
  const int name = names_[step.kept] = std::min(names_[step.kept], names_[step.absorbed]);
  clusters_[names_[step.absorbed] = names_[last]].slot = step.absorbed;
  sizes_[step.absorbed] = sizes_[last];
  sizes_[step.kept] = step.joined.size_a + step.joined.size_b;
  clusters_[name] = {step.kept, static_cast<int>(steps_.size()), static_cast<int>(merged_.size()), row,
                     sizes_[step.kept]};
  merged_.push_back(name);
}

Scan ReplayedRows::scan_of(double* row) const {
  store_four(row + count_, four_nevers);
  simd::Doubles least = two_nevers;
  for (int at = 0; at < count_; at += 4) least = lesser(least, load_four(row + at));
  return {row, std::span(names_).first(count_), least};
}

}  // namespace holdfast
