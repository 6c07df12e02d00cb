#pragma once

#include "holdfast/types.hpp"

namespace holdfast {

/// A mean that is undefined until it has a term.
struct RunningMean {
  double sum = 0;
  double count = 0;

  void add(double value) {
    sum += value;
    ++count;
  }

  void add(const RunningMean& other) {
    sum += other.sum;
    count += other.count;
  }

  [[nodiscard]] Maybe value() const { return count > 0 ? Maybe(sum / count) : std::nullopt; }
};

}  // namespace holdfast
