#pragma once

#include <span>

#include "holdfast/execution.hpp"
#include "holdfast/types.hpp"

namespace holdfast {

/// Every sample's cluster in every run of a balanced factorial design. Runs are numbered with the replicate fastest,
/// then the first factor, and so on.
class FactorialLabels {
 public:
  /// Counts of runs must fit 16 bits, and their squares 32.
  static constexpr int most_runs = 30000;

  FactorialLabels(int samples, Indices levels, int replicates);

  [[nodiscard]] int runs() const { return runs_; }

  /// Threads may record different runs at once.
  void record(int run, std::span<const int> labels);

  [[nodiscard]] Labels labels(int run) const;

  /// Splits the variance over runs of whether two samples share a cluster. Column i is the mean over the pairs of
  /// sample i. Row u is the effect of the factors whose bits are set in u, and row 0 is the variance between
  /// replicates. The sums are whole numbers until the last division, so no term is negative and none is lost.
  [[nodiscard]] Matrix decompose(const Execution& execution) const;

 private:
  class Margins;

  static constexpr int lanes = 8;

  [[nodiscard]] std::size_t position(int sample, int run) const {
    return (static_cast<std::size_t>(sample / lanes) * runs_ + run) * lanes + sample % lanes;
  }

  int samples_;
  Indices levels_;
  int replicates_;
  int runs_;
  std::vector<std::int16_t> labels_;  ///< Eight samples side by side, run after run; -1 pads the last eight.
};

}  // namespace holdfast
