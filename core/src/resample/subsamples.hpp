#pragma once

#include "holdfast/types.hpp"

namespace holdfast {

/// `count` subsets of `size` samples, each in increasing order.
[[nodiscard]] std::vector<Indices> draw_subsamples(int samples, int size, int count, std::uint64_t seed);

/// Checks subsamples that the user gave, and returns the size of the smallest.
/// @throws InputError if one repeats a sample or names one that does not exist.
int check_subsamples(const std::vector<Indices>& subsamples, int samples);

}  // namespace holdfast
