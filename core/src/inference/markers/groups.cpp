#include "inference/markers/groups.hpp"

namespace holdfast::marker {

Labels entries_of(LabelsView list, const Indices& positions) {
  Labels entries;
  if (list.empty()) return entries;
  entries.reserve(positions.size());
  for (const int position : positions) entries.push_back(list[position]);
  return entries;
}

Matrix group_means(const Matrix& table, LabelsView labels) {
  const Vector sizes = cluster_sizes(labels);
  Matrix sums = Matrix::Zero(sizes.size(), table.cols());
  for (Index j = 0; j < table.cols(); ++j) {
    for (Index i = 0; i < table.rows(); ++i) sums(labels[i], j) += table(i, j);
  }
  return sums.array().colwise() / sizes.array().max(1);
}

Matrix within_groups(Matrix table, LabelsView labels) {
  table -= group_means(table, labels)(labels, Eigen::placeholders::all);
  return table;
}

Labels majority_labels(LabelsView labels, LabelsView donors) {
  const Eigen::MatrixXi counts = contingency(labels, donors);
  Labels majority(counts.cols());
  for (Index donor = 0; donor < counts.cols(); ++donor) counts.col(donor).maxCoeff(&majority[donor]);
  return majority;
}

bool divides_donors(LabelsView labels, LabelsView donors) {
  // Sorting whole donors leaves a few strays; one large cell type still leaves others in most donors.
  const Eigen::MatrixXi counts = contingency(labels, donors);
  return 2 * ((counts.array() > 0).colwise().count() > 1).count() > counts.cols();
}

}  // namespace holdfast::marker
