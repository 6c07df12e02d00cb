#pragma once

#include "holdfast/stability_resampling.hpp"

namespace holdfast {

/// The largest K that leaves a resample one sample more than its clusters, and one to leave out.
[[nodiscard]] int most_resampled_clusters(int samples);

/// @throws InputError if k is beyond that.
void check_resampled_clusters(int samples, int k);

/// How many of `units` a subsample keeps: the fraction rounded up, but all only if the fraction is 1.
[[nodiscard]] int kept_units(int units, double fraction);

/// The members of each resample, of which there are always more than k.
/// @throws InputError if the donors or the given resamples cannot be used.
[[nodiscard]] std::vector<Indices> draw_resamples(const DrawPlan& resampling, int samples, int k, int count,
                                                  std::uint64_t seed);

}  // namespace holdfast
