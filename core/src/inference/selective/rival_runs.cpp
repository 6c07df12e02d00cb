#include "inference/selective/rival_runs.hpp"

#include <algorithm>
#include <numeric>

namespace holdfast::selective {

RivalRuns::RivalRuns(int lists, std::size_t room) : lists_(lists), slacks_(room) {}

void RivalRuns::add(int list, int branch, std::span<const Rival> rivals) {
  if (rivals.empty()) return;
  // A counting sort on a coarse scale is order enough.
  const auto count = static_cast<int>(rivals.size());
  const int bins = count / 2 + 1;
  double total = 0;
  for (const Rival& rival : rivals) total += rival.slack;
  const double scale = bins / std::max(2 * total / count, 1e-290);
  const auto bin_of = [&](const Rival& rival) { return static_cast<int>(std::min<double>(rival.slack * scale, bins)); };
  starts_.assign(bins + 1, 0);
  for (const Rival& rival : rivals) ++starts_[bin_of(rival)];
  std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), 0);
  sorted_.resize(count + run_length);
  for (const Rival& rival : rivals) {
    const int at = starts_[bin_of(rival)]++;
    sorted_[at] = static_cast<std::uint16_t>(rival.branch);
    slacks_[count_ + at] = rival.slack;
  }
  std::fill_n(&sorted_[count], run_length, sorted_[count - 1]);
  for (int first = 0; first < count; first += run_length) {
    const int length = std::min(run_length, count - first);
    Run& run =
        lists_[list].emplace_back(slacks_.segment(count_ + first, length).minCoeff(), count_ + first, branch, length);
    std::copy_n(&sorted_[first], run_length, run.rivals.begin());
  }
  count_ += count;
}

void RivalRuns::sort() {
  for (std::vector<Run>& list : lists_) std::ranges::sort(list, {}, &Run::least_slack);
}

}  // namespace holdfast::selective
