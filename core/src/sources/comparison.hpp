#pragma once

// Measures of what changed between two runs.

#include "cluster/clusterer.hpp"
#include "cluster/partition.hpp"
#include "holdfast/sources.hpp"

namespace holdfast {

/// `labels` are the members', and `baseline` is every sample's.
[[nodiscard]] Agreement compare_with(LabelsView baseline, Members members, LabelsView labels);

[[nodiscard]] Agreement compare_with(LabelsView baseline, LabelsView labels);

/// The Jaccard index of two sets, each in increasing order.
[[nodiscard]] double set_overlap(const Indices& one, const Indices& other);

/// Each feature's part in how much nearer a point is to one centre than to another, in squared distance.
[[nodiscard]] Vector pull_towards(const Vector& point, const Vector& from, const Vector& to);

/// The `most` columns that pull hardest on the samples that changed cluster, in the points after the change.
[[nodiscard]] std::vector<Driver> find_drivers(const Matrix& before, const Matrix& after, LabelsView baseline,
                                               LabelsView labels, int most);

/// The distinct partitions among some starts, best objective first.
[[nodiscard]] std::vector<LocalSolution> distinct_solutions(std::span<const Clustering> starts, LabelsView baseline);

}  // namespace holdfast
