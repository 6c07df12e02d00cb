#include "stability/draws.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "cluster/partition.hpp"
#include "resample/coclustering.hpp"
#include "resample/subsamples.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// Draws whole units, and goes on past the usual number while there are too few samples to cluster.
Indices draw_units(const std::vector<Indices>& units, const DrawPlan& resampling, int k, Random& random) {
  const int count = static_cast<int>(units.size());
  const bool with_replacement = resampling.perturbation == Perturbation::bootstrap;
  const int wanted = with_replacement ? count : kept_units(count, resampling.fraction);
  Indices order = all_indices(count);
  random.shuffle(order);
  std::vector<bool> taken(count);
  Indices members;
  for (int draw = 0; draw < wanted || std::ssize(members) <= k; ++draw) {
    const int unit = with_replacement ? random.below(count) : order[draw];
    if (!taken[unit]) members.insert(members.end(), units[unit].begin(), units[unit].end());
    taken[unit] = true;
  }
  std::ranges::sort(members);
  return members;
}

}  // namespace

int most_resampled_clusters(int samples) { return std::min(samples - 2, Coclustering::most_clusters); }

void check_resampled_clusters(int samples, int k) {
  const int most = most_resampled_clusters(samples);
  if (most < 2) throw InputError("Resampling needs at least 4 samples, and there are " + std::to_string(samples) + ".");
  if (k < 2 || k > most) {
    throw InputError("Resamples of " + std::to_string(samples) + " samples cannot be tested with " + std::to_string(k) +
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
  const std::vector<Indices> units =
      clusters_of(resampling.donors.empty() ? all_indices(samples) : by_first_appearance(resampling.donors));
  if (units.size() < 2) throw InputError("All samples have the same donor, so none can be left out. Name no donors.");
  for (int index = 0; index < count; ++index) {
    Random random(seed, "resample", index);
    resamples[index] = draw_units(units, resampling, k, random);
  }
  return resamples;
}

}  // namespace holdfast
