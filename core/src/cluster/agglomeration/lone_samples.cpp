#include "cluster/agglomeration/lone_samples.hpp"

#include <algorithm>

#include "cluster/agglomeration/scan.hpp"
#include "support/statistics.hpp"

namespace holdfast {

void LoneSamples::start(Members members) {
  if (++starts_ == 3) list_neighbours();
  is_whole_ = std::ssize(members) == distances_->rows();
  present_.reset(distances_->rows());
  for (const int sample : members) present_.insert(sample);
}

int LoneSamples::search_row(int sample) {
  const double* const row = distances_->col(sample).data();
  if (is_whole_ && sample > 0) {
    // Nothing is nearer than a copy, and a consensus matrix has one among the first few.
    constexpr int few = 32;
    const bool has_copy = sample > few && extent_of(distances_->col(sample).head(few)).low == 0;
    return static_cast<int>(
        std::find(row, row + sample, has_copy ? 0 : extent_of(distances_->col(sample).head(sample)).low) - row);
  }
  // The bits of distances are in their order, and whole numbers are chosen between without a branch.
  auto least = std::numeric_limits<std::int64_t>::max();
  int nearest = sample;
  present_.for_each_below(sample, [&](int other) {
    const auto distance = std::bit_cast<std::int64_t>(std::abs(row[other]));
    nearest = distance < least ? other : nearest;
    least = std::min(least, distance);
  });
  return nearest;
}

void LoneSamples::list_neighbours() {
  const auto size = static_cast<int>(distances_->rows());
  const int most = std::clamp(size / 16, 8, 64);
  neighbours_.resize(most + 1, size);
  for (int sample = 0; sample < size; ++sample) {
    const double* row = distances_->col(sample).data();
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
