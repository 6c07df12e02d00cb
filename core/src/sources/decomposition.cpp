// The functional analysis of variance (Hoeffding 1948) of a pair's co-assignment C. The mean square of E[C | u] is
// found for every set u of factors, and inclusion and exclusion turn those into effects. Pairs are taken eight at a
// time and only their sums are kept, so memory is runs × samples.

#include "sources/decomposition.hpp"

#include <bit>
#include <functional>
#include <numeric>
#include <utility>

#include "support/parallel.hpp"
#include "support/simd.hpp"

namespace holdfast {

using simd::Shorts;

/// For eight pairs, the number of runs in which each shares a cluster, in every cell of every margin of the design.
class FactorialLabels::Margins {
 public:
  explicit Margins(const FactorialLabels& design) : design_(&design), counts_(all_ + 1), own_(design.runs_) {
    for (unsigned set = 0; set <= all_; ++set) counts_[set].resize(cells(set));
  }

  /// A sample's effects, times runs² and summed over its pairs. Its pair with itself never varies, so adds nothing.
  std::vector<std::int64_t> effects_of(int sample) {
    for (int run = 0; Shorts& own : own_) own = Shorts{} + design_->labels_[design_->position(sample, run++)];
    std::vector<std::int64_t> sums(all_ + 1);
    std::int64_t together = 0;
    for (int first = 0; first < design_->samples_; first += lanes) {
      count_cells(&design_->labels_[design_->position(first, 0)]);
      for (unsigned set = all_; set-- > 0;) sum_out(set);
      for (unsigned set = 0; set <= all_; ++set) sums[set] += sum_of_squares(counts_[set]);
      for (int lane = 0; lane < lanes; ++lane) together += counts_[0][0][lane];
    }
    for (unsigned set = 0; set <= all_; ++set) sums[set] *= std::ssize(counts_[set]);
    const std::int64_t between_replicates = together * design_->runs_ - sums[all_];
    for (unsigned factor = 1; factor <= all_; factor *= 2) {
      for (unsigned set = 0; set <= all_; ++set) sums[set] -= (set & factor) != 0 ? sums[set ^ factor] : 0;
    }
    sums[0] = between_replicates;
    return sums;
  }

 private:
  [[nodiscard]] int cells(unsigned set) const {
    int count = 1;
    for (; set != 0; set &= set - 1) count *= design_->levels_[std::countr_zero(set)];
    return count;
  }

  void count_cells(const std::int16_t* others) {
    const Shorts* own = own_.data();
    const int replicates = design_->replicates_;
    for (Shorts& cell : counts_[all_]) {
      Shorts count{};
      for (int r = 0; r < replicates; ++r, others += lanes) count -= *own++ == simd::load<Shorts>(others);
      cell = count;
    }
  }

  /// Fills a margin from the one that also has the first factor that it lacks.
  void sum_out(unsigned set) {
    const int factor = std::countr_one(set);
    const int levels = design_->levels_[factor];
    const int stride = cells((1U << factor) - 1);
    const Shorts* from = counts_[set | 1U << factor].data();
    Shorts* to = counts_[set].data();
    for (const Shorts* end = to + counts_[set].size(); to < end; from += levels * stride) {
      for (int inner = 0; inner < stride; ++inner) {
        Shorts sum{};
        for (int level = 0; level < levels; ++level) sum += from[level * stride + inner];
        *to++ = sum;
      }
    }
  }

  static std::int64_t sum_of_squares(const std::vector<Shorts>& counts) {
    simd::UnsignedInts sums{};
    for (const Shorts cell : counts) {
      const auto both = std::bit_cast<simd::UnsignedInts>(cell);
      sums += (both & 0xffff) * (both & 0xffff) + (both >> 16) * (both >> 16);
    }
    return std::int64_t{sums[0]} + sums[1] + sums[2] + sums[3];
  }

  const FactorialLabels* design_;
  unsigned all_ = (1U << design_->levels_.size()) - 1;
  std::vector<std::vector<Shorts>> counts_;
  std::vector<Shorts> own_;
};

FactorialLabels::FactorialLabels(int samples, Indices levels, int replicates)
    : samples_(samples),
      levels_(std::move(levels)),
      replicates_(replicates),
      runs_(std::accumulate(levels_.begin(), levels_.end(), replicates, std::multiplies())),
      labels_(static_cast<std::size_t>((samples + lanes - 1) / lanes) * lanes * runs_, -1) {}

void FactorialLabels::record(int run, std::span<const int> labels) {
  for (int sample = 0; sample < samples_; ++sample) {
    labels_[position(sample, run)] = static_cast<std::int16_t>(labels[sample]);
  }
}

Labels FactorialLabels::labels(int run) const {
  Labels found(samples_);
  for (int sample = 0; sample < samples_; ++sample) found[sample] = labels_[position(sample, run)];
  return found;
}

Matrix FactorialLabels::decompose(const Execution& execution) const {
  Matrix effects(Index{1} << levels_.size(), samples_);
  const double divisor = static_cast<double>(runs_) * runs_ * (samples_ - 1);
  for_each_index(samples_, execution, [&, margins = Margins(*this)](int sample) mutable {
    for (Index set = 0; const std::int64_t sum : margins.effects_of(sample)) {
      effects(set++, sample) = static_cast<double>(sum) / divisor;
    }
  });
  return effects;
}

}  // namespace holdfast
