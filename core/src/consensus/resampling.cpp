#include "consensus/resampling.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "resample/subsamples.hpp"
#include "support/parallel.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

int share_of(Index count, double fraction) {
  return static_cast<int>(std::floor(fraction * static_cast<double>(count) + 1e-9));
}

std::vector<Indices> subsamples_for(int samples, const ConsensusOptions& options) {
  if (!options.subsamples.empty()) return options.subsamples;
  return draw_subsamples(samples, share_of(samples, options.fraction), options.resamples, options.seed);
}

int checked_size(const std::vector<Indices>& subsamples, int samples) {
  const int size = check_subsamples(subsamples, samples);
  if (size >= 3) return size;
  throw InputError(
      "Too few samples (" + std::to_string(samples) +
      "): each subsample needs at least 3. Add samples, or check whether they are in the rows or the columns.");
}

Space part_of(const Space& space, const Indices& members, const Indices& columns) {
  try {
    return make_space(space.points(members, columns), space.distance);
  } catch (const InputError&) {
    throw InputError(
        "In one subsample of the features a sample is constant, so its distance is undefined. Raise the share of "
        "features.");
  }
}

}  // namespace

double pair_entropy(int together, int drawn) {
  if (together == 0 || together == drawn) return 0;
  const double share = static_cast<double>(together) / drawn;
  return -share * std::log(share) - (1 - share) * std::log(1 - share);
}

Resampling::Resampling(int samples, const ConsensusOptions& options)
    : options_(&options),
      subsamples_(subsamples_for(samples, options)),
      subsample_size_(checked_size(subsamples_, samples)),
      ks_{2, std::min({options.max_k, subsample_size_ - 1, Coclustering::most_clusters})},
      drawn_(count_draws(samples, subsamples_)) {
  Indices pairs_drawn(count() + 1);
  for (int sample = 1; sample < samples; ++sample) {
    for (const int drawn : std::span(drawn_.col(sample).data(), sample)) ++pairs_drawn[drawn];
  }
  pairs_ = samples * (samples - 1) / 2 - pairs_drawn[0];
  pair_scores_.resize(static_cast<std::size_t>(count() + 1) * (count() + 1));
  shares_apart_.resize(pair_scores_.size(), 1);
  for (int drawn = 1; drawn <= count(); ++drawn) {
    for (int together = 0; pairs_drawn[drawn] > 0 && together <= drawn; ++together) {
      shares_apart_[drawn * (count() + 1) + together] = 1 - static_cast<double>(together) / drawn;
      pair_scores_[drawn * (count() + 1) + together] =
          options.objective == Objective::entropy ? pair_entropy(together, drawn) : is_ambiguous(together, drawn);
    }
  }
}

std::vector<Coclustering> Resampling::cluster(const Space& space, std::uint64_t seed,
                                              const Execution& execution) const {
  const PipelineOptions& pipeline = options_->pipeline;
  std::vector<Coclustering> by_k(ks_.count(), Coclustering(space.size(), count()));
  const auto record = [&](int index, std::span<const Clustering> clusterings) {
    for (std::size_t at = 0; at < by_k.size(); ++at) by_k[at].record(index, subsamples_[index], clusterings[at].labels);
  };
  if (options_->feature_fraction >= 1) {
    const auto random_for = [&](int index) { return Random(seed, "starts", index); };
    cluster_subsets(space, pipeline.algorithm, pipeline.starts, subsamples_, ks_, random_for, record, execution);
    return by_k;
  }
  const auto features = static_cast<int>(space.points.cols());
  const int kept = std::clamp(share_of(features, options_->feature_fraction), std::min(features, 2), features);
  for_each_index(count(), execution, [&](int index) {
    const Indices columns = Random(options_->seed, "features", index).subset(features, kept);
    const Space part = part_of(space, subsamples_[index], columns);
    const Clusterer clusterer = make_clusterer(part, pipeline.algorithm, pipeline.starts);
    Random random(seed, "starts", index);
    record(index, clusterer(all_indices(part.size()), ks_, random));
  });
  return by_k;
}

double Resampling::score(const Coclustering& labels) const {
  std::vector<std::uint16_t> counts(labels.samples());
  const std::uint16_t* together = counts.data();
  const double* scores = pair_scores_.data();
  const int stride = count() + 1;
  double total = 0;
  for (int sample = 1; sample < drawn_.cols(); ++sample) {
    labels.count(sample, 0, std::span(counts).first(sample));
    const std::uint16_t* drawn = drawn_.col(sample).data();
    const auto score = [&](int j) { return scores[drawn[j] * stride + together[j]]; };
    int j = 0;
    for (; j + 4 <= sample; j += 4) total += (score(j) + score(j + 1)) + (score(j + 2) + score(j + 3));
    for (; j < sample; ++j) total += score(j);
  }
  return options_->objective == Objective::entropy ? total : total / pairs_;
}

double Resampling::least_score() const {
  return options_->objective == Objective::entropy ? pair_entropy(1, std::max(count(), 2)) : 1.0 / pairs_;
}

}  // namespace holdfast
