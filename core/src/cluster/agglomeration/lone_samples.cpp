#include "cluster/agglomeration/lone_samples.hpp"

#include <algorithm>

#include "cluster/agglomeration/scan.hpp"

namespace holdfast {

LoneSamples::LoneSamples(const Matrix& distances)
    : distances_(&distances), samples_(distances.rows() + list_padding), found_(distances.rows() + list_padding) {}

void LoneSamples::start(Members members) {
  if (++starts_ == 3) list_neighbours();
  present_.reset(distances_->rows());
  for (const int sample : members) present_.toggle(sample);
}

int LoneSamples::search_row(int sample) {
  const int count = present_.count_below(sample);
  if (count == 0) return sample;
  const double* const row = distances_->col(sample).data();
  if (count == sample) {
    return static_cast<int>(std::find(row, row + count, distances_->col(sample).head(count).minCoeff()) - row);
  }
  const auto below = std::span(samples_).first(count);
  present_.list_lowest(below);
  return nearest_in(gather(row, below, found_.data())).name;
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
