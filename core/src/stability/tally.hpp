#pragma once

#include "holdfast/stability.hpp"
#include "resample/coclustering.hpp"

namespace holdfast {

/// Compares one algorithm's clusterings of the resamples with its clustering of all samples.
class StabilityTally {
 public:
  /// The resamples and ranks must outlive this.
  StabilityTally(const Space& space, Algorithm algorithm, Labels reference, std::span<const Indices> resamples,
                 std::span<const int> id_ranks);

  [[nodiscard]] Algorithm algorithm() const { return result_.algorithm; }

  /// The clusters are numbered by first appearance, and the sums are those of the space that was clustered.
  /// Threads may record different resamples at once.
  void record(int resample, LabelsView found, Matrix distance_sums);

  [[nodiscard]] AlgorithmStability finish(const Counts& drawn, double min_coverage, const StabilityOptions& options,
                                          const Execution& execution) &&;

 private:
  void summarise_resamples();
  void summarise_representatives();
  void summarise_pairs(const Counts& together, const Counts& drawn, double min_coverage, const Execution& execution);
  void judge(double threshold);
  [[nodiscard]] Indices display_order() const;

  std::span<const Indices> resamples_;
  std::span<const int> id_ranks_;
  Coclustering together_;
  std::vector<Indices> representatives_;  ///< For each resample, of each of its clusters.
  std::vector<Labels> mapped_to_;
  AlgorithmStability result_;
};

}  // namespace holdfast
