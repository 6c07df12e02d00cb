#include "stability/tally.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "stability/cohesion.hpp"
#include "support/parallel.hpp"
#include "support/running_mean.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// The largest Jaccard index of a row's cluster with a column's. A cluster past the last row has no members.
double best_jaccard(const Eigen::MatrixXi& counts, Index row) {
  double best = 0;
  for (Index column = 0; row < counts.rows() && column < counts.cols(); ++column) {
    const double shared = counts(row, column);
    best = std::max(best, shared / (counts.row(row).sum() + counts.col(column).sum() - shared));
  }
  return best;
}

}  // namespace

StabilityTally::StabilityTally(const Space& space, Algorithm algorithm, Labels reference,
                               std::span<const Indices> resamples, std::span<const int> id_ranks)
    : resamples_(resamples),
      id_ranks_(id_ranks),
      together_(space.size(), static_cast<int>(resamples.size())),
      representatives_(resamples.size()),
      mapped_to_(resamples.size()) {
  result_.algorithm = algorithm;
  result_.labels = std::move(reference);
  result_.by_resample = {std::vector<double>(resamples.size()), std::vector<Maybe>(resamples.size())};
  const Indices everyone = all_indices(space.size());
  const Cohesion cohesion(space, everyone, result_.labels);
  result_.silhouette = cohesion.mean_silhouette();
  for (const int sample : cohesion.representatives(id_ranks)) result_.by_cluster.emplace_back().representative = sample;
  for (ClusterRecord& cluster : result_.by_cluster) cluster.jaccard_by_resample.resize(resamples.size());
  for (const int label : result_.labels) ++result_.by_cluster[label].size;
  result_.by_sample.resize(everyone.size());
  for (int sample = 0; const double width : cohesion.silhouettes()) result_.by_sample[sample++].silhouette = width;
}

void StabilityTally::record(int resample, LabelsView found, Matrix distance_sums) {
  const Indices& members = resamples_[resample];
  together_.record(resample, members, found);
  Labels expected(members.size());
  std::ranges::transform(members, expected.begin(), [&](int sample) { return result_.labels[sample]; });
  const Eigen::MatrixXi counts = contingency(expected, found);
  const Cohesion cohesion(members, found, std::move(distance_sums));
  result_.by_resample.ari[resample] = adjusted_rand(counts);
  result_.by_resample.silhouette[resample] = cohesion.mean_silhouette();
  for (Index c = 0; ClusterRecord& cluster : result_.by_cluster) {
    cluster.jaccard_by_resample[resample] = best_jaccard(counts, c++);
  }
  representatives_[resample] = cohesion.representatives(id_ranks_);
  for (Index c = 0; c < counts.cols(); ++c) {
    const std::span supplied(counts.col(c).data(), counts.rows());
    const auto most = std::ranges::max_element(supplied);
    mapped_to_[resample].push_back(static_cast<int>(most - supplied.begin()));
  }
}

void StabilityTally::summarise_resamples() {
  constexpr double dissolved_at = 0.5;
  constexpr double recovered_above = 0.75;
  for (ClusterRecord& cluster : result_.by_cluster) {
    const Eigen::ArrayXd jaccard = as_vector(cluster.jaccard_by_resample);
    cluster.jaccard = jaccard.mean();
    cluster.dissolved = static_cast<int>((jaccard <= dissolved_at).count());
    cluster.recovered = static_cast<int>((jaccard > recovered_above).count());
    cluster.absent = static_cast<int>((jaccard == 0).count());
  }
  const Vector ari = as_vector(result_.by_resample.ari);
  result_.mean_ari = ari.mean();
  result_.min_ari = ari.minCoeff();
  if (ari.size() > 1) result_.sd_ari = std::sqrt(variance(ari));
}

void StabilityTally::summarise_representatives() {
  RepresentativeEvents& events = result_.representatives;
  for (int resample = 0; resample < std::ssize(resamples_); ++resample) {
    for (const int sample : resamples_[resample]) ++result_.by_sample[sample].drawn;
    for (std::size_t c = 0; const int sample : representatives_[resample]) {
      events.resample.push_back(resample);
      events.sample.push_back(sample);
      events.cluster.push_back(mapped_to_[resample][c++]);
      if (events.cluster.back() == result_.labels[sample]) ++result_.by_sample[sample].chosen;
    }
  }
  for (SampleRecord& sample : result_.by_sample) {
    sample.representative_rate = if_finite(sample.chosen / static_cast<double>(sample.drawn));
  }
}

void StabilityTally::summarise_pairs(const Counts& together, const Counts& drawn, double min_coverage,
                                     const Execution& execution) {
  const int count = together_.samples();
  const auto resamples = static_cast<double>(resamples_.size());
  const int least_seen = std::max(1, static_cast<int>(std::ceil(min_coverage * resamples - 1e-9)));
  std::vector<RunningMean> within(count);
  std::vector<RunningMean> between(count);
  result_.sample_stability.resize(count);
  for_each_index(count, execution, [&](int i) {
    const std::uint16_t* same = together.col(i).data();
    const std::uint16_t* seen = drawn.col(i).data();
    std::array<RunningMean, 2> by_kinship;
    int all_seen = -seen[i];
    for (int j = 0; j < count; ++j) {
      all_seen += seen[j];
      if (seen[j] < least_seen || j == i) continue;
      by_kinship[result_.labels[j] == result_.labels[i] ? 1 : 0].add(same[j] / static_cast<double>(seen[j]));
    }
    between[i] = by_kinship[0];
    within[i] = by_kinship[1];
    SampleRecord& sample = result_.by_sample[i];
    const Maybe own = result_.sample_stability[i] = within[i].value();
    sample.between = between[i].value();
    if (own && sample.between) sample.separation = *own - *sample.between;
    sample.within_pairs = static_cast<int>(within[i].count);
    sample.between_pairs = static_cast<int>(between[i].count);
    sample.mean_coverage = all_seen / (resamples * (count - 1));
  });
  const auto pooled = [](const std::vector<RunningMean>& means) {
    RunningMean all;
    for (const RunningMean& mean : means) all.add(mean);
    return all.value();
  };
  result_.mean_within = pooled(within);
  result_.mean_between = pooled(between);
}

void StabilityTally::judge(double threshold) {
  RunningMean mean;
  double stable = 0;
  for (std::size_t i = 0; SampleRecord& sample : result_.by_sample) {
    const Maybe value = result_.sample_stability[i++];
    if (!value) continue;
    mean.add(*value);
    result_.min_stability = std::min(result_.min_stability.value_or(1), *value);
    // A mean of fractions that is exactly the threshold may round to just below it.
    sample.stable = *value >= threshold - 1e-12;
    stable += *sample.stable ? 1 : 0;
  }
  result_.mean_stability = mean.value();
  result_.share_stable = stable / static_cast<double>(result_.by_sample.size());
  if (mean.count > 0) result_.status = stable == mean.count ? StabilityStatus::stable : StabilityStatus::review;
}

/// By cluster, and within each from the most stable sample down.
Indices StabilityTally::display_order() const {
  Vector keys(together_.samples());
  for (Index i = 0; i < keys.size(); ++i) keys[i] = 2 * result_.labels[i] - result_.sample_stability[i].value_or(0);
  return ascending_order(keys);
}

AlgorithmStability StabilityTally::finish(const Counts& drawn, double min_coverage, const StabilityOptions& options,
                                          const Execution& execution) && {
  summarise_resamples();
  summarise_representatives();
  const Counts together = together_.counts(execution.part(0, 0.6));
  summarise_pairs(together, drawn, min_coverage, execution.part(0.6, 1));
  judge(options.stable_threshold);
  result_.pairs = pair_counts(together, drawn, display_order(), options.matrix_size);
  return std::move(result_);
}

}  // namespace holdfast
