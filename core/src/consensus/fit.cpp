#include "consensus/fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "cluster/tree.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

constexpr int cdf_bins = 100;

/// Calls `visit(i, j, together, drawn)` for each pair j < i that was ever drawn.
template <class Visit>
void for_each_pair(const Coclustering& labels, const Resampling& resampling, Visit visit) {
  std::vector<int> together(labels.samples());
  for (int i = 1; i < labels.samples(); ++i) {
    labels.count(i, std::span(together).first(i));
    const std::uint16_t* drawn = resampling.drawn_with(i);
    for (int j = 0; j < i; ++j) {
      if (drawn[j] > 0) visit(i, j, together[j], drawn[j]);
    }
  }
}

void score_pairs(ConsensusFit& fit, const Coclustering& labels, const Resampling& resampling) {
  // Few distinct fractions occur, so each one's logarithms are taken once.
  Eigen::MatrixXi tally = Eigen::MatrixXi::Zero(resampling.count() + 1, resampling.count() + 1);
  for_each_pair(labels, resampling, [&](int, int, int together, int drawn) { ++tally(together, drawn); });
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

/// Average linkage on one minus the consensus. A pair that was never drawn counts as apart.
Tree consensus_tree(const Coclustering& labels, const Resampling& resampling) {
  Matrix apart = Matrix::Ones(labels.samples(), labels.samples());
  for_each_pair(labels, resampling, [&](int i, int j, int together, int drawn) {
    apart(i, j) = 1 - static_cast<double>(together) / drawn;
  });
  return build_tree(apart, Algorithm::average);
}

void average_by_cluster(ConsensusFit& fit, const Coclustering& labels, const Resampling& resampling) {
  Matrix sums = Matrix::Zero(fit.k, labels.samples());
  Matrix pairs = sums;
  for_each_pair(labels, resampling, [&](int i, int j, int together, int drawn) {
    const double consensus = static_cast<double>(together) / drawn;
    sums(fit.labels[j], i) += consensus;
    sums(fit.labels[i], j) += consensus;
    ++pairs(fit.labels[j], i);
    ++pairs(fit.labels[i], j);
  });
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

ConsensusFit describe_consensus(int k, const Coclustering& labels, const Resampling& resampling, int matrix_size) {
  ConsensusFit fit{};
  fit.k = k;
  score_pairs(fit, labels, resampling);
  const Tree tree = consensus_tree(labels, resampling);
  cut_tree(tree, k, fit.labels);
  average_by_cluster(fit, labels, resampling);
  Indices order = leaf_order(tree);
  std::ranges::stable_sort(order, {}, [&](int sample) { return fit.labels[sample]; });
  fit.matrix = pair_counts(labels, resampling.draws(), std::move(order), matrix_size);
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

Maybe log_likelihood(LabelsView partition, const Coclustering& labels, const Resampling& resampling) {
  double sum = 0;
  double pairs = 0;
  for_each_pair(labels, resampling, [&](int i, int j, int together, int drawn) {
    if (partition[i] != partition[j]) return;
    sum += std::log(static_cast<double>(together) / drawn);
    ++pairs;
  });
  return if_finite(sum / pairs);
}

}  // namespace holdfast
