#include "resample/subsamples.hpp"

#include <algorithm>
#include <string>

#include "support/random.hpp"

namespace holdfast {

std::vector<Indices> draw_subsamples(int samples, int size, int count, std::uint64_t seed) {
  std::vector<Indices> subsamples(count);
  for (int index = 0; index < count; ++index)
    subsamples[index] = Random(seed, "subsample", index).subset(samples, size);
  return subsamples;
}

int check_subsamples(const std::vector<Indices>& subsamples, int samples) {
  int smallest = samples;
  for (int number = 1; Indices members : subsamples) {
    std::ranges::sort(members);
    const bool in_range = members.empty() || (members.front() >= 0 && members.back() < samples);
    if (!in_range || std::ranges::adjacent_find(members) != members.end()) {
      throw InputError("Subsample " + std::to_string(number) + " must list distinct positions from 0 to " +
                       std::to_string(samples - 1) + ".");
    }
    smallest = std::min(smallest, static_cast<int>(members.size()));
    ++number;
  }
  return smallest;
}

}  // namespace holdfast
