#include "cluster/agglomeration/lone_samples.hpp"

#include <algorithm>

#include "support/statistics.hpp"

namespace holdfast {

LoneSamples::LoneSamples(const Dissimilarities& distances)
    : distances_(distances),
      everyone_(all_indices(distances.size() + list_padding)),
      listed_(everyone_),
      found_(everyone_.size()) {}

void LoneSamples::start(Members members) {
  is_whole_ = std::ssize(members) == distances_.size();
  // Where there is one subset, many will follow.
  if (!is_whole_ && neighbours_.size() == 0) list_neighbours();
  present_.reset(distances_.size());
  for (const int sample : members) present_.insert(sample);
}

Nearest LoneSamples::search_row(int sample) {
  const Members below = is_whole_ ? std::span(everyone_).first(sample) : present_.list_below(sample, listed_.data());
  if (below.empty()) return {never, sample};
  // Nothing is nearer than a copy, and a consensus matrix has one among the first few.
  constexpr std::size_t few = 32;
  const Nearest among_few = nearest_among(sample, below.first(std::min(few, below.size())));
  return among_few.distance == 0 || below.size() <= few ? among_few : nearest_among(sample, below);
}

Nearest LoneSamples::nearest_among(int sample, Members others) {
  distances_.read(sample, others, found_.data());
  return nearest_in(scan_of(found_.data(), others));
}

void LoneSamples::list_neighbours() {
  const int size = distances_.size();
  const int most = std::clamp(size / 16, 8, 64);
  neighbours_.resize(most + 1, size);
  for (int sample = 0; sample < size; ++sample) {
    double* const row = found_.data();
    distances_.read(sample, std::span(everyone_).first(sample), row);
    int* const list = neighbours_.col(sample).data();
    int listed = 0;
    double farthest = never;
    for (int other = 0; other < sample; ++other) {
      if (row[other] >= farthest) continue;
      int at = listed;
      for (; at > 0 && row[list[at - 1]] > row[other]; --at) list[at] = list[at - 1];
      list[at] = other;
      listed = std::min(listed + 1, most);
      if (listed == most) farthest = row[list[most - 1]];
    }
    list[listed] = sample;
  }
}

}  // namespace holdfast
