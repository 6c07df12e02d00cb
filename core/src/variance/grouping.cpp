#include "variance/grouping.hpp"

#include <algorithm>
#include <utility>

#include "support/statistics.hpp"

namespace holdfast::mixed {

Grouping::Grouping(Indices codes) : level_(std::move(codes)), members_(level_.size()) {
  int code_count = 0;
  for (const int code : level_) code_count = std::max(code_count, code + 1);
  Indices slot(code_count);
  for (const int code : level_) ++slot[code];
  codes_.reserve(code_count);
  start_.reserve(code_count + 1);
  start_.push_back(0);
  for (int code = 0; code < code_count; ++code) {
    if (slot[code] == 0) continue;
    start_.push_back(start_.back() + slot[code]);
    slot[code] = levels();
    codes_.push_back(code);
  }
  Indices next = start_;
  for (int i = 0; i < samples(); ++i) {
    level_[i] = slot[level_[i]];
    members_[next[level_[i]]++] = i;
  }
}

Grouping Grouping::restricted(const Indices& rows) const {
  Indices codes(rows.size());
  std::ranges::transform(rows, codes.begin(), [&](int row) { return code(level(row)); });
  return Grouping(std::move(codes));
}

Grouping Grouping::crossed(const Grouping& other) const {
  Indices codes(samples());
  Indices last_met(levels(), -1);
  Indices next(start_.begin(), start_.end() - 1);
  for (const int i : other.members_) {
    if (std::exchange(last_met[level(i)], other.level(i)) != other.level(i)) ++next[level(i)];
    codes[i] = next[level(i)] - 1;
  }
  return Grouping(std::move(codes));
}

bool Grouping::nested_in(const Grouping& other) const {
  for (int i = 0; i < samples(); ++i) {
    if (other.level(i) != other.level(members_[start_[level(i)]])) return false;
  }
  return true;
}

Grouping Grouping::joined(const Grouping& other) const {
  LinkedSets sets(levels());
  for (int i = 0; i < samples(); ++i) sets.link(level(i), level(other.members(other.level(i)).front()));
  Indices codes(samples());
  for (int i = 0; i < samples(); ++i) codes[i] = sets.find(level(i));
  return Grouping(std::move(codes));
}

void Grouping::sum_levels(const double* values, double* sums) const {
  for (int l = 0; l < levels(); ++l) {
    double sum = 0;
    for (const int i : members(l)) sum += values[i];
    sums[l] = sum;
  }
}

LinkedSets::LinkedSets(int count) : parent_(all_indices(count)) {}

int LinkedSets::find(int member) {
  while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
  return member;
}

void LinkedSets::link(int a, int b) {
  a = find(a);
  b = find(b);
  parent_[std::max(a, b)] = std::min(a, b);
}

}  // namespace holdfast::mixed
