#include "consensus/fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "cluster/linkage.hpp"
#include "holdfast/checkpoint.hpp"
#include "support/prefetch.hpp"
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

/// One minus the consensus. A pair that was never drawn counts as apart.
Dissimilarities disagreement(const Counts& together, const Resampling& resampling) {
  return {static_cast<int>(together.rows()), [&](int sample, Members others, double* found) {
            const std::uint16_t* same = together.col(sample).data();
            const std::uint16_t* drawn = resampling.drawn().col(sample).data();
            const double* shares = resampling.shares_apart().data();
            const int stride = resampling.count() + 1;
            for (const std::uint16_t* counts : {same, drawn}) prefetch_for(others.size(), counts, together.rows());
#pragma clang loop vectorize(disable) unroll_count(4)
            for (const int other : others) *found++ = shares[drawn[other] * stride + same[other]];
          }};
}

/// Entry (p, c) is the summed consensus of the sample at place p with the others of cluster c. `order` lists the
/// clusters one after another, so that each pair is read once and added in runs.
Matrix consensus_sums(const Dissimilarities& apart, const Indices& order, const Labels& labels) {
  const Vector sizes = cluster_sizes(labels);
  Matrix sums = Matrix::Zero(apart.size(), sizes.size());
  Eigen::ArrayXd row(apart.size());
  for (int place = 0; place < apart.size(); ++place) {
    const int own = labels[order[place]];
    apart.read(order[place], Members(order).first(place), row.data());
    sums.col(own).head(place).array() += 1 - row.head(place);
    for (int c = 0, first = 0; c <= own; first += static_cast<int>(sizes[c++])) {
      sums(place, c) += (1 - row.segment(first, std::min(static_cast<int>(sizes[c]), place - first))).sum();
    }
  }
  return sums;
}

void average_by_cluster(ConsensusFit& fit, const Dissimilarities& apart, const Indices& order,
                        const Resampling& resampling) {
  const int size = apart.size();
  const bool has_undrawn = resampling.pairs() < size * (size - 1) / 2;
  const Matrix sums_in_order = consensus_sums(apart, order, fit.labels);
  Matrix sums(size, sums_in_order.cols());
  Matrix pairs = cluster_sizes(fit.labels).transpose().replicate(size, 1);
  for (int place = 0; const int i : order) {
    sums.row(i) = sums_in_order.row(place++);
    --pairs(i, fit.labels[i]);
    const std::uint16_t* seen = resampling.drawn().col(i).data();
    for (int j = 0; has_undrawn && j < size; ++j) {
      if (seen[j] == 0 && j != i) --pairs(i, fit.labels[j]);
    }
  }
  Vector cluster_sums = Vector::Zero(fit.k);
  Vector cluster_pairs = cluster_sums;
  for (int i = 0; const int own : fit.labels) {
    auto& item = fit.item_consensus.emplace_back(fit.k);
    for (int c = 0; c < fit.k; ++c) item[c] = if_finite(sums(i, c) / pairs(i, c));
    cluster_sums[own] += sums(i, own);
    cluster_pairs[own] += pairs(i, own);
    ++i;
  }
  for (int c = 0; c < fit.k; ++c) fit.cluster_consensus.push_back(if_finite(cluster_sums[c] / cluster_pairs[c]));
}

}  // namespace

ConsensusFit describe_consensus(int k, const Counts& together, const Resampling& resampling, int matrix_size) {
  ConsensusFit fit{};
  fit.k = k;
  score_pairs(fit, together, resampling);
  const Dissimilarities apart = disagreement(together, resampling);
  const Tree tree = build_tree(apart, Algorithm::average);
  cut_tree(tree, k, fit.labels);
  Indices order = leaf_order(tree);
  std::ranges::stable_sort(order, {}, [&](int sample) { return fit.labels[sample]; });
  average_by_cluster(fit, apart, order, resampling);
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
