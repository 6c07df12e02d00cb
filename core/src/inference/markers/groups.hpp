#pragma once

#include "cluster/partition.hpp"

namespace holdfast::marker {

[[nodiscard]] inline Matrix rows_of(const Matrix& table, const Indices& rows) {
  return table(rows, Eigen::placeholders::all);
}

/// Some entries of a list. An empty list, such as absent donors, stays empty.
[[nodiscard]] Labels entries_of(LabelsView list, const Indices& positions);

/// A row for each label, which is zero if no sample has it.
[[nodiscard]] Matrix group_means(const Matrix& table, LabelsView labels);

/// The table less each sample's group mean.
[[nodiscard]] Matrix within_groups(Matrix table, LabelsView labels);

/// The label that most of each donor's samples have.
[[nodiscard]] Labels majority_labels(LabelsView labels, LabelsView donors);

/// Whether clusters divide the donors' samples, as cell types do, rather than sort whole donors, as subtypes do.
[[nodiscard]] bool divides_donors(LabelsView labels, LabelsView donors);

}  // namespace holdfast::marker
