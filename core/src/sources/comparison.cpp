#include "sources/comparison.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "support/statistics.hpp"

namespace holdfast {
namespace {

Vector shares_of_variance(const Matrix& points) {
  Vector variances(points.cols());
  for (Index j = 0; j < points.cols(); ++j) variances[j] = variance(points.col(j));
  return variances / variances.sum();
}

}  // namespace

Agreement compare_with(LabelsView baseline, Members members, LabelsView labels) {
  Labels expected(members.size());
  std::ranges::transform(members, expected.begin(), [&](int sample) { return baseline[sample]; });
  const Eigen::MatrixXi counts = contingency(expected, labels);
  const Indices names = best_matching(counts);
  Agreement result;
  result.ari = adjusted_rand(counts);
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (names[labels[i]] != expected[i]) result.switched.push_back(members[i]);
  }
  result.agreement = static_cast<double>(members.size() - result.switched.size()) / static_cast<double>(members.size());
  return result;
}

Agreement compare_with(LabelsView baseline, LabelsView labels) {
  return compare_with(baseline, all_indices(std::ssize(labels)), labels);
}

double set_overlap(const Indices& one, const Indices& other) {
  Indices shared;
  std::ranges::set_intersection(one, other, std::back_inserter(shared));
  return static_cast<double>(shared.size()) / static_cast<double>(one.size() + other.size() - shared.size());
}

Vector pull_towards(const Vector& point, const Vector& from, const Vector& to) {
  return (point - from).cwiseAbs2() - (point - to).cwiseAbs2();
}

std::vector<Driver> find_drivers(const Matrix& before, const Matrix& after, LabelsView baseline, LabelsView labels,
                                 int most) {
  const Labels matched = matched_to(baseline, labels);
  std::map<int, Vector> centres;
  for (int c = 0; const Indices& cluster : clusters_of(matched)) {
    if (!cluster.empty()) centres[c] = after(Members(cluster), Eigen::placeholders::all).colwise().mean();
    ++c;
  }
  Vector pulls = Vector::Zero(after.cols());
  for (Index i = 0; i < after.rows(); ++i) {
    if (matched[i] == baseline[i] || !centres.contains(baseline[i])) continue;
    pulls += pull_towards(after.row(i), centres[baseline[i]], centres[matched[i]]);
  }
  const double total = pulls.cwiseMax(0).sum();
  const Vector reweighting = shares_of_variance(after).cwiseQuotient(shares_of_variance(before));
  std::vector<Driver> drivers;
  for (const int column : ascending_order(-pulls)) {
    if (pulls[column] <= 0 || std::ssize(drivers) == most) break;
    drivers.push_back({column, pulls[column] / total, if_finite(reweighting[column])});
  }
  return drivers;
}

std::vector<LocalSolution> distinct_solutions(std::span<const Clustering> starts, LabelsView baseline) {
  std::map<Labels, std::size_t> positions;
  std::vector<LocalSolution> solutions;
  for (const Clustering& start : starts) {
    const auto [entry, is_new] = positions.try_emplace(by_first_appearance(start.labels), solutions.size());
    if (is_new) solutions.push_back({start.objective, 0, 0, 0, compare_with(baseline, entry->first)});
    LocalSolution& solution = solutions[entry->second];
    solution.objective = std::min(solution.objective, start.objective);
    solution.share = ++solution.starts / static_cast<double>(starts.size());
    solution.converged += start.converged ? 1 : 0;
  }
  std::ranges::stable_sort(solutions, {}, &LocalSolution::objective);
  return solutions;
}

}  // namespace holdfast
