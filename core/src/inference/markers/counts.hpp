#pragma once

#include "holdfast/markers.hpp"
#include "support/random.hpp"

namespace holdfast::marker {

[[nodiscard]] bool holds_counts(const Matrix& table);

/// The given transform, or else the usual one for counts.
[[nodiscard]] Transform count_transform(const Matrix& counts, const PipelineOptions& pipeline);

/// One population of counts: sample i has mean depths[i] × means[j] in feature j.
struct CountFit {
  Vector depths;  ///< All 1, unless the transform evens out the samples' totals.
  Vector means;
  Vector dispersions;  ///< By the method of moments; 0 is Poisson.
};

[[nodiscard]] CountFit fit_counts(const Matrix& counts, Transform transform);

[[nodiscard]] Matrix draw_counts(const CountFit& fit, Random& random);

/// A part of each count that is independent of the rest, if the dispersions are right (Neufeld et al. 2023, 2024).
[[nodiscard]] Matrix thin_counts(const Matrix& counts, const Vector& dispersions, double fraction, std::uint64_t seed,
                                 const Execution& execution = {});

}  // namespace holdfast::marker
