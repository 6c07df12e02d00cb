#pragma once

// Arithmetic on partitions of the same samples.

#include <span>

#include "holdfast/types.hpp"

namespace holdfast {

using LabelsView = std::span<const int>;

/// One more than the highest label.
[[nodiscard]] int cluster_count(LabelsView labels);

/// How many samples hold each label.
[[nodiscard]] Vector cluster_sizes(LabelsView labels);

/// The positions that hold each label.
[[nodiscard]] std::vector<Indices> clusters_of(LabelsView labels);

/// The same partition, with clusters numbered in the order in which they first appear.
[[nodiscard]] Labels by_first_appearance(LabelsView labels);

/// Entry (a, b) counts the samples with label a in `rows` and label b in `columns`.
[[nodiscard]] Eigen::MatrixXi contingency(LabelsView rows, LabelsView columns);

/// The number of pairs that share a cell, summed over the cells.
[[nodiscard]] double pairs_within(const Eigen::MatrixXi& counts);

/// Hubert and Arabie (1985). Two equal partitions give 1, even where chance agreement is 1 too.
[[nodiscard]] double adjusted_rand(const Eigen::MatrixXi& counts);

/// The row for each column that makes the matched counts largest, with no row used twice (Kuhn 1955).
/// Columns beyond the number of rows get new row numbers.
[[nodiscard]] Indices best_matching(const Eigen::MatrixXi& counts);

/// `labels` renamed to agree with `reference` as far as possible.
[[nodiscard]] Labels matched_to(LabelsView reference, LabelsView labels);

}  // namespace holdfast
