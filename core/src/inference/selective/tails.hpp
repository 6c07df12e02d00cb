#pragma once

// Tail probabilities within a truncation set. They are worked out in logs, since the whole set may lie where the
// density underflows. Everything is in standard units. A set without any probability gives nothing.

#include "holdfast/selective.hpp"
#include "inference/selective/segments.hpp"

namespace holdfast::selective {

/// P(X ≥ statistic | X in set), for X chi-distributed.
[[nodiscard]] Maybe truncated_chi_p(const Segments& set, double statistic, int degrees);

/// P(|Z| ≥ |statistic| | Z in set), for Z standard normal.
[[nodiscard]] Maybe truncated_normal_p(const Segments& set, double statistic);

/// The means of a truncated unit normal for which the statistic is in neither tail of `level` / 2 (Lee et al. 2016).
/// Nothing if the statistic is so near the set's edge that no such mean can be found.
[[nodiscard]] std::optional<OpenRange> truncated_normal_interval(const Segments& set, double statistic, double level);

}  // namespace holdfast::selective
