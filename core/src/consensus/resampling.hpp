#pragma once

#include "holdfast/consensus.hpp"
#include "resample/coclustering.hpp"

namespace holdfast {

/// The entropy of a pair that shared a cluster in `together` of its `drawn` resamples.
[[nodiscard]] double pair_entropy(int together, int drawn);

[[nodiscard]] inline bool is_ambiguous(int together, int drawn) {
  return 10 * together > drawn && 10 * together <= 9 * drawn;
}

/// The subsamples that the table and all its null tables are clustered on, at every K.
class Resampling {
 public:
  /// @throws InputError if the subsamples are too small for two clusters.
  Resampling(int samples, const ConsensusOptions& options);

  [[nodiscard]] KRange ks() const { return ks_; }
  [[nodiscard]] int count() const { return static_cast<int>(subsamples_.size()); }
  [[nodiscard]] int subsample_size() const { return subsample_size_; }

  /// How often each pair was drawn together.
  [[nodiscard]] const Counts& drawn() const { return drawn_; }

  /// One minus the consensus, by drawn × (resamples + 1) + together. It is 1 for a pair that was never drawn.
  [[nodiscard]] std::span<const double> shares_apart() const { return shares_apart_; }

  /// The pairs that were drawn together at least once. The others have no consensus.
  [[nodiscard]] int pairs() const { return pairs_; }

  /// Clusters every subsample of a space, and returns the labels for each K.
  [[nodiscard]] std::vector<Coclustering> cluster(const Space& space, std::uint64_t seed,
                                                  const Execution& execution = {}) const;

  /// The objective alone, which is all that a null table needs.
  [[nodiscard]] double score(const Coclustering& labels) const;

  /// The score of one pair that disagrees once. A perfect score counts as this, so that it has a logarithm.
  [[nodiscard]] double least_score() const;

 private:
  const ConsensusOptions* options_;
  std::vector<Indices> subsamples_;
  int subsample_size_;
  KRange ks_;
  Counts drawn_;
  int pairs_ = 0;
  std::vector<double> shares_apart_;
  std::vector<double> pair_scores_;  ///< In the same order.
};

}  // namespace holdfast
