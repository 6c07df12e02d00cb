#pragma once

#include <span>

#include "holdfast/types.hpp"

namespace holdfast::mixed {

/// A division of the samples into levels, none of them empty.
class Grouping {
 public:
  /// Levels are numbered in the order of `codes`, which must not be negative.
  explicit Grouping(Indices codes);

  [[nodiscard]] int samples() const { return static_cast<int>(level_.size()); }
  [[nodiscard]] int levels() const { return static_cast<int>(codes_.size()); }
  [[nodiscard]] int level(int sample) const { return level_[sample]; }
  [[nodiscard]] int code(int level) const { return codes_[level]; }
  [[nodiscard]] int size(int level) const { return start_[level + 1] - start_[level]; }
  [[nodiscard]] std::span<const int> members(int level) const {
    return {members_.data() + start_[level], members_.data() + start_[level + 1]};
  }

  /// The same division of some of the samples.
  [[nodiscard]] Grouping restricted(const Indices& rows) const;

  /// The cells in which this and another meet, ordered by this one's level and then by the other's.
  [[nodiscard]] Grouping crossed(const Grouping& other) const;

  /// Whether each level lies inside one level of another.
  [[nodiscard]] bool nested_in(const Grouping& other) const;

  /// The finest division in which both this and another are nested.
  [[nodiscard]] Grouping joined(const Grouping& other) const;

  /// The sum of one value a sample, in each level.
  void sum_levels(const double* values, double* sums) const;

 private:
  Indices level_;
  Indices codes_;
  Indices start_;
  Indices members_;
};

/// Numbers from 0 that are merged into sets. A set is known by its lowest number.
class LinkedSets {
 public:
  explicit LinkedSets(int count);
  int find(int member);
  void link(int a, int b);

 private:
  Indices parent_;
};

}  // namespace holdfast::mixed
