#include "consensus/fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "cluster/assign.hpp"
#include "cluster/linkage.hpp"
#include "holdfast/checkpoint.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

constexpr int cdf_bins = 100;

/// Entry (together, drawn) counts the pairs with those counts, among those that `is_counted`. Few distinct fractions
/// occur, so each one's logarithms are then taken once.
template <class IsCounted>
Eigen::MatrixXi tally_pairs(const Counts& together, const Resampling& resampling, IsCounted is_counted) {
  const int stride = resampling.count() + 1;
  Eigen::MatrixXi tally = Eigen::MatrixXi::Zero(stride, stride);
  int* cells = tally.data();
  for (int i = 1; i < together.cols(); ++i) {
    checkpoint(4.0 * i);
    const std::uint16_t* same = together.col(i).data();
    const std::uint16_t* drawn = resampling.drawn().col(i).data();
    for (int j = 0; j < i; ++j) cells[drawn[j] * stride + same[j]] += is_counted(i, j) ? 1 : 0;
  }
  return tally;
}

void score_pairs(ConsensusFit& fit, const Counts& counts, const Resampling& resampling) {
  const Eigen::MatrixXi tally = tally_pairs(counts, resampling, [](int, int) { return true; });
  fit.cdf.assign(cdf_bins, 0);
  for (int drawn = 1; drawn < tally.cols(); ++drawn) {
    for (int together = 0; together <= drawn; ++together) {
      const int pairs = tally(together, drawn);
      if (pairs == 0) continue;
      fit.entropy += pairs * pair_entropy(together, drawn);
      if (is_ambiguous(together, drawn)) fit.pac += pairs;
      fit.cdf[std::max(cdf_bins * together - 1, 0) / drawn] += pairs;
    }
  }
  fit.pac /= resampling.pairs();
  std::partial_sum(fit.cdf.begin(), fit.cdf.end(), fit.cdf.begin());
  for (double& share : fit.cdf) share /= resampling.pairs();
  fit.cdf_area = as_vector(fit.cdf).mean();
}

/// One minus the consensus. A pair that was never drawn counts as apart, and so does a sample with itself.
Matrix disagreement(const Counts& together, const Counts& drawn) {
  Matrix apart(together.rows(), together.cols());
  const std::uint16_t* same = together.data();
  const std::uint16_t* seen = drawn.data();
  double* cells = apart.data();
  for (Index at = 0, size = apart.size(); at < size; ++at) {
    cells[at] = 1 - static_cast<double>(same[at]) / std::max<int>(seen[at], 1);
  }
  apart.diagonal().setOnes();
  return apart;
}

void average_by_cluster(ConsensusFit& fit, const Space& apart, const Counts& drawn) {
  Matrix pairs = cluster_sizes(fit.labels).replicate(1, apart.size());
  const Matrix sums = pairs - distance_sums(apart, all_indices(apart.size()), fit.labels).transpose();
  for (int i = 0; i < apart.size(); ++i) {
    --pairs(fit.labels[i], i);
    if (std::ranges::min(std::span(drawn.col(i).data(), drawn.rows())) > 0) continue;
    for (int j = 0; const int seen : std::span(drawn.col(i).data(), drawn.rows())) {
      if (seen == 0 && j != i) --pairs(fit.labels[j], i);
      ++j;
    }
  }
  Vector cluster_sums = Vector::Zero(fit.k);
  Vector cluster_pairs = cluster_sums;
  for (int i = 0; const int own : fit.labels) {
    auto& item = fit.item_consensus.emplace_back(fit.k);
    for (int c = 0; c < fit.k; ++c) item[c] = if_finite(sums(c, i) / pairs(c, i));
    cluster_sums[own] += sums(own, i);
    cluster_pairs[own] += pairs(own, i);
    ++i;
  }
  for (int c = 0; c < fit.k; ++c) fit.cluster_consensus.push_back(if_finite(cluster_sums[c] / cluster_pairs[c]));
}

}  // namespace

ConsensusFit describe_consensus(int k, const Counts& together, const Resampling& resampling, int matrix_size) {
  ConsensusFit fit{};
  fit.k = k;
  score_pairs(fit, together, resampling);
  const Space apart{Matrix(together.rows(), 0), disagreement(together, resampling.drawn())};
  const Tree tree = build_tree(apart.distances, Algorithm::average);
  cut_tree(tree, k, fit.labels);
  average_by_cluster(fit, apart, resampling.drawn());
  Indices order = leaf_order(tree);
  std::ranges::stable_sort(order, {}, [&](int sample) { return fit.labels[sample]; });
  fit.matrix = pair_counts(together, resampling.drawn(), order, matrix_size);
  return fit;
}

void link_fits(std::vector<ConsensusFit>& fits) {
  Labels lineage_of_samples(fits.front().labels.size(), 0);
  double previous_area = 0;
  for (ConsensusFit& fit : fits) {
    fit.delta_area = previous_area > 0 ? fit.cdf_area / previous_area - 1 : fit.cdf_area;
    previous_area = fit.cdf_area;
    fit.lineages = best_matching(contingency(lineage_of_samples, fit.labels));
    std::ranges::transform(fit.labels, lineage_of_samples.begin(), [&](int label) { return fit.lineages[label]; });
  }
}

Maybe log_likelihood(LabelsView partition, const Counts& together, const Resampling& resampling) {
  const Eigen::MatrixXi tally =
      tally_pairs(together, resampling, [&](int i, int j) { return partition[i] == partition[j]; });
  double sum = 0;
  double pairs = 0;
  for (int drawn = 1; drawn < tally.cols(); ++drawn) {
    for (int same = 0; same <= drawn; ++same) {
      if (tally(same, drawn) == 0) continue;
      sum += tally(same, drawn) * std::log(static_cast<double>(same) / drawn);
      pairs += tally(same, drawn);
    }
  }
  return if_finite(sum / pairs);
}

}  // namespace holdfast
