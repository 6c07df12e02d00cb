#pragma once

// From scores to a choice of K.

#include <functional>

#include "holdfast/consensus.hpp"

namespace holdfast {

/// The objective at each K.
struct Scores {
  Objective objective;
  double least;  ///< What a perfect score counts as in a logarithm.
  /// Row 0 is the user's table and the others are null tables, with a column for each K from 2.
  Matrix values;
};

/// Fills in each fit's RCSI, p-values and null band.
void compare_with_nulls(const Scores& scores, std::vector<ConsensusFit>& fits);

/// The K with the largest RCSI. Perfect stability has no finite RCSI, so of the Ks that reach it the finest wins.
[[nodiscard]] int most_stable_k(const Scores& scores, const std::vector<ConsensusFit>& fits);

/// One p-value for all K. It compares logs, like the RCSI: raw scores are squeezed together near zero.
[[nodiscard]] double stability_p(const Scores& scores);

/// Minimises ln(score) + λK for several λ, and keeps the λ whose K is most likely. Fills in each fit's `penalised`.
[[nodiscard]] PenalisedChoice choose_by_penalty(const Scores& scores, const std::function<Maybe(int k)>& log_likelihood,
                                                std::vector<ConsensusFit>& fits);

/// The verdict of the tests that have been made so far.
[[nodiscard]] Verdict reach_verdict(const ConsensusResult& result);

}  // namespace holdfast
