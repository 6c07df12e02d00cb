#pragma once

#include "holdfast/markers.hpp"

namespace holdfast::marker {

/// How one population is clustered, to see what clustering alone would show.
struct Reclustering {
  Algorithm algorithm;
  int starts;
  std::uint64_t seed;
};

struct Gate {
  Maybe p;                      ///< Of all the clusters together; nothing if there are not two to compare.
  Labels group_of;              ///< For each cluster, the lowest cluster that it was merged with.
  std::vector<PairTest> pairs;  ///< The groups that may be compared, each with its own p.
};

/// Tests the clusters against one population, and then merges those that are not separated from each other.
[[nodiscard]] Gate pass_gate(const Matrix& points, const Labels& labels, double level, const Reclustering& reclustering,
                             const Execution& execution);

/// For each feature of `table`, how many times clustering inflates its variance between groups: at least 1.
///
/// Noise with the residuals' covariance is added to the group means, and clustered again. Noise that helps to
/// place the borderline samples differs more between the new clusters than between the old. This is a heuristic.
[[nodiscard]] Vector inflation(const Matrix& points, Matrix table, const Labels& labels, Reclustering reclustering,
                               const Execution& execution);

}  // namespace holdfast::marker
