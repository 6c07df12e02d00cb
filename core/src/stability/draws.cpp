#include "stability/draws.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "cluster/partition.hpp"
#include "resample/coclustering.hpp"
#include "resample/subsamples.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// Draws whole units, and goes on past the usual number while there are too few samples to cluster.
Indices draw_units(LabelsView unit_of, const Indices& sizes, const DrawPlan& resampling, int k, Random& random) {
  const int units = static_cast<int>(sizes.size());
  Indices taken(units);
  int held = 0;
  const auto take = [&](int unit) { held += (1 - std::exchange(taken[unit], 1)) * sizes[unit]; };
  if (resampling.perturbation == Perturbation::bootstrap) {
    for (int draw = 0; draw < units; ++draw) take(random.below(units));
  } else {
    std::ranges::for_each(random.subset(units, kept_units(units, resampling.fraction)), take);
  }
  while (held <= k) take(random.below(units));
  Indices members = all_indices(std::ssize(unit_of));
  std::erase_if(members, [&](int sample) { return taken[unit_of[sample]] == 0; });
  return members;
}

}  // namespace

int most_resampled_clusters(int samples) { return std::min(samples - 2, Coclustering::most_clusters); }

void check_resampled_clusters(int samples, int k) {
  const int most = most_resampled_clusters(samples);
  if (most < 2) {
    throw InputError("Resampling needs at least 4 samples, and this table has " + std::to_string(samples) +
                     ". Check whether they are in rows or in columns.");
  }
  if (k < 2 || k > most) {
    throw InputError("With " + std::to_string(samples) + " samples, resampling cannot test " + std::to_string(k) +
                     " clusters. Give a K from 2 to " + std::to_string(most) + ".");
  }
}

int kept_units(int units, double fraction) {
  // 0.7 × 10 is a little over 7 in binary.
  return fraction >= 1 ? units : std::min(units - 1, static_cast<int>(std::ceil(fraction * units - 1e-9)));
}

std::vector<Indices> draw_resamples(const DrawPlan& resampling, int samples, int k, int count, std::uint64_t seed) {
  if (!resampling.given.empty()) {
    if (check_subsamples(resampling.given, samples) <= k) {
      throw InputError("Every subsample needs more samples than the " + std::to_string(k) + " clusters.");
    }
    return resampling.given;
  }
  std::vector<Indices> resamples(count, all_indices(samples));
  if (resampling.perturbation == Perturbation::noise) {
    if (!resampling.donors.empty()) throw InputError("Noise leaves no donor out. Use donors with subsamples instead.");
    return resamples;
  }
  if (!resampling.donors.empty() && std::ssize(resampling.donors) != samples) {
    throw InputError("Give one donor for each sample.");
  }
  const Labels unit_of = resampling.donors.empty() ? all_indices(samples) : by_first_appearance(resampling.donors);
  Indices sizes(cluster_count(unit_of));
  for (const int unit : unit_of) ++sizes[unit];
  if (sizes.size() < 2) throw InputError("All samples have the same donor, so none can be left out. Name no donors.");
  for (int index = 0; index < count; ++index) {
    Random random(seed, "resample", index);
    resamples[index] = draw_units(unit_of, sizes, resampling, k, random);
  }
  return resamples;
}

}  // namespace holdfast
