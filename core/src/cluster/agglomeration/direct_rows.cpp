#include "cluster/agglomeration/direct_rows.hpp"

namespace holdfast {

using simd::Ints;

DirectRows::DirectRows(const Dissimilarities& distances)
    : distances_(distances),
      names_(distances.size() + list_padding),
      births_(distances.size()),
      rows_(distances.size()),
      merged_(distances.size()),
      sizes_(distances.size()),
      found_(distances.size() + list_padding) {}

void DirectRows::start(Members members) {
  count_ = samples_ = clock_ = static_cast<int>(members.size());
  spare_rows_ = free_rows(merged_rows_, distances_.size(), count_ / 2 + 1);
  spare_count_ = count_ / 2 + 1;
  spare_rows_.push_back(nullptr);
  living_.reset(2 * members.size());
  for (int position = 0; const int name : members) {
    names_[position] = name;
    living_.insert(births_[name] = position++);
    rows_[name] = distances_.row(name);
    merged_[name] = nullptr;
    sizes_[name] = 1;
  }
}

/// Takes two clusters off the list, and returns how many of the others are older than each.
std::pair<int, int> DirectRows::retire(int older, int younger) {
  const int first = living_.count_below(births_[older]);
  const int second = living_.count_below(births_[younger]) - 1;
  for (const int name : {older, younger}) {
    living_.erase(births_[name]);
    samples_ -= merged_[name] == nullptr ? 1 : 0;
  }
  count_ -= 2;
  int* names = names_.data();
  Ints places = Ints{0, 1, 2, 3} + first;
  for (int at = first, end = count_; at < end; at += 4, places += 4) {
    simd::store(names + at, places < second ? simd::load<Ints>(names + at + 1) : simd::load<Ints>(names + at + 2));
  }
  return {first, second};
}

/// A merge overwrites the row of one of its parts, if either has one.
double* DirectRows::take_row(int older, int younger) {
  for (const int name : {older, younger}) {
    spare_rows_[spare_count_] = merged_[name];
    spare_count_ += merged_[name] != nullptr ? 1 : 0;
  }
  return spare_rows_[--spare_count_];
}

Scan DirectRows::admit(int name, int absorbed, double* row, simd::Doubles least) {
  living_.insert(births_[name] = clock_++);
  rows_[name] = merged_[name] = row;
  sizes_[name] += sizes_[absorbed];
  names_[count_] = name;
  return scan_of(found_.data(), std::span(names_).first(count_++), least);
}

}  // namespace holdfast
