#include "cluster/partition.hpp"

#include <algorithm>
#include <limits>

namespace holdfast {
namespace {

/// The Hungarian method, by shortest augmenting paths with potentials.
class Matching {
 public:
  explicit Matching(const Eigen::MatrixXi& costs)
      : costs_(&costs),
        size_(static_cast<int>(costs.rows())),
        row_of_(size_ + 1, -1),
        row_price_(size_),
        column_price_(size_ + 1) {
    for (int row = 0; row < size_; ++row) add(row);
  }

  [[nodiscard]] const Indices& rows() const { return row_of_; }

 private:
  void add(int row) {
    std::vector<int> slack(size_, std::numeric_limits<int>::max());
    std::vector<bool> reached(size_ + 1);
    Indices came_from(size_);
    // The path starts at an extra column that holds the new row.
    int column = size_;
    row_of_[column] = row;
    while (row_of_[column] >= 0) {
      reached[column] = true;
      const int from = row_of_[column];
      int next = -1;
      for (int c = 0; c < size_; ++c) {
        if (reached[c]) continue;
        const int cost = (*costs_)(from, c) - row_price_[from] - column_price_[c];
        if (cost < slack[c]) {
          slack[c] = cost;
          came_from[c] = column;
        }
        if (next < 0 || slack[c] < slack[next]) next = c;
      }
      reprice(slack[next], reached, slack);
      column = next;
    }
    for (; column != size_; column = came_from[column]) row_of_[column] = row_of_[came_from[column]];
  }

  void reprice(int step, const std::vector<bool>& reached, std::vector<int>& slack) {
    for (int c = 0; c <= size_; ++c) {
      if (reached[c]) {
        row_price_[row_of_[c]] += step;
        column_price_[c] -= step;
      } else {
        slack[c] -= step;
      }
    }
  }

  const Eigen::MatrixXi* costs_;
  int size_;
  Indices row_of_;
  std::vector<int> row_price_;
  std::vector<int> column_price_;
};

}  // namespace

int cluster_count(LabelsView labels) { return labels.empty() ? 0 : std::ranges::max(labels) + 1; }

Vector cluster_sizes(LabelsView labels) {
  Vector sizes = Vector::Zero(cluster_count(labels));
  for (const int label : labels) ++sizes[label];
  return sizes;
}

std::vector<Indices> clusters_of(LabelsView labels) {
  std::vector<Indices> clusters;
  for (const double size : cluster_sizes(labels)) clusters.emplace_back().reserve(static_cast<std::size_t>(size));
  for (int position = 0; const int label : labels) clusters[label].push_back(position++);
  return clusters;
}

Labels by_first_appearance(LabelsView labels) {
  Indices names(cluster_count(labels), -1);
  Labels renamed;
  renamed.reserve(labels.size());
  for (int next = 0; const int label : labels) {
    if (names[label] < 0) names[label] = next++;
    renamed.push_back(names[label]);
  }
  return renamed;
}

Eigen::MatrixXi contingency(LabelsView rows, LabelsView columns) {
  Eigen::MatrixXi counts = Eigen::MatrixXi::Zero(cluster_count(rows), cluster_count(columns));
  for (std::size_t i = 0; i < rows.size(); ++i) ++counts(rows[i], columns[i]);
  return counts;
}

double pairs_within(const Eigen::MatrixXi& counts) {
  const auto sizes = counts.array().cast<double>();
  return (sizes * (sizes - 1)).sum() / 2;
}

double adjusted_rand(const Eigen::MatrixXi& counts) {
  const double count = counts.sum();
  const double both = pairs_within(counts);
  const double in_rows = pairs_within(counts.rowwise().sum());
  const double in_columns = pairs_within(counts.colwise().sum());
  if (both == in_rows && both == in_columns) return 1;
  const double by_chance = in_rows * in_columns / (count * (count - 1) / 2);
  return (both - by_chance) / ((in_rows + in_columns) / 2 - by_chance);
}

Indices best_matching(const Eigen::MatrixXi& counts) {
  const Index size = std::max(counts.rows(), counts.cols());
  Eigen::MatrixXi costs = Eigen::MatrixXi::Zero(size, size);
  costs.topLeftCorner(counts.rows(), counts.cols()) = -counts;
  const Matching matching(costs);
  return {matching.rows().begin(), matching.rows().begin() + counts.cols()};
}

Labels matched_to(LabelsView reference, LabelsView labels) {
  const Indices names = best_matching(contingency(reference, labels));
  Labels renamed(labels.size());
  std::ranges::transform(labels, renamed.begin(), [&](int label) { return names[label]; });
  return renamed;
}

}  // namespace holdfast
