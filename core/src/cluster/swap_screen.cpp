#include "cluster/swap_screen.hpp"
#include "holdfast/checkpoint.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace holdfast {

using simd::Ints;
using simd::Shorts;
using simd::UnsignedInts;
using simd::UnsignedShorts;

namespace {

/// A panel's lines are read in the order of the clusters, which no processor foresees. So the next panel is touched in
/// its own order meanwhile: wasm has no instruction to prefetch.
template <bool Enabled>
class Prefetcher {
 public:
  Prefetcher(const void* panel, std::size_t lines, std::size_t steps)
      : bytes_(static_cast<const volatile char*>(panel)), pace_((lines << 16) / steps) {}

  void step() {
    if constexpr (Enabled) static_cast<void>(bytes_[64 * (std::exchange(ahead_, ahead_ + pace_) >> 16)]);
  }

 private:
  const volatile char* bytes_;
  std::size_t pace_;
  std::size_t ahead_ = 0;
};

}  // namespace

SwapScreen::SwapScreen(const Matrix& distances)
    : size_(static_cast<int>(distances.rows())),
      panels_((size_ + panel_width - 1) / panel_width),
      lines_(static_cast<std::size_t>(panels_) * size_) {
  // Taking a constant off every distance between two samples changes no choice of PAM, and in many dimensions, where
  // distances crowd together, it leaves far more bits for their differences.
  const double largest = distances.maxCoeff();
  offset_ = largest;
  for (Index j = 1; j < size_; ++j) offset_ = std::min(offset_, distances.col(j).head(j).minCoeff());
  if (largest - offset_ <= 1e-9 * largest) offset_ = 0;
  scale_ = largest > 0 ? top / (largest - offset_) : 0;

  std::vector<double> column(padded_size());
  for (int sample = 0; sample < size_; ++sample) {
    checkpoint(4.0 * size_);
    std::copy_n(distances.col(sample).data(), size_, column.begin());
    for (int first = 0; first < padded_size(); first += 8) {
      const auto four = [&](int at) {
        const auto low = std::bit_cast<Ints>(round(simd::load<simd::Doubles>(&column[at])));
        const auto high = std::bit_cast<Ints>(round(simd::load<simd::Doubles>(&column[at + 2])));
        return __builtin_shufflevector(low, high, 0, 2, 4, 6);
      };
      // Interleaved, so that a mask and a shift later split the sums back into order.
      lines_[first / panel_width * size_ + sample].lanes[first % panel_width / 8] =
          std::bit_cast<Shorts>(four(first) | four(first + 4) << 16);
    }
  }
}

void SwapScreen::score(std::span<const Term> terms, std::span<const int> ends, std::span<int> added,
                       std::span<int> swapped) const {
  constexpr int most_in_cache = 1200;
  if (size_ <= most_in_cache) {
    score_panels<false>(terms, ends, added, swapped);
  } else {
    score_panels<true>(terms, ends, added, swapped);
  }
}

template <bool Prefetch>
void SwapScreen::score_panels(std::span<const Term> terms, std::span<const int> ends, std::span<int> added,
                              std::span<int> swapped) const {
  constexpr int rows_before_overflow = std::numeric_limits<std::uint16_t>::max() / top;
  using Narrow = std::array<UnsignedShorts, vectors>;
  using Wide = std::array<Ints, 2 * vectors>;
  const auto accumulate = [](Wide& sums, int v, UnsignedShorts part) {
    sums[2 * v] += std::bit_cast<Ints>(part) & 0xffff;
    sums[2 * v + 1] += std::bit_cast<Ints>(std::bit_cast<UnsignedInts>(part) >> 16);
  };

  const auto panel_at = [&](int panel) {
    return &lines_[static_cast<std::size_t>(std::min(panel, panels_ - 1)) * size_];
  };

  for (int panel = 0; panel < panels_; ++panel) {
    const Line* lines = panel_at(panel);
    Prefetcher<Prefetch> next(panel_at(panel + 1), size_, terms.size());
    Wide total{};
    Wide least_loss;
    least_loss.fill(Ints{} + std::numeric_limits<int>::max());
    const Term* term = terms.data();
    for (const int end : ends) {
      // What this cluster's samples would lose if their medoid went.
      Wide loss{};
      for (const Term* last = terms.data() + end; term < last;) {
        Narrow kept{};
        Narrow lost{};
        for (const Term* stop = term + std::min<std::ptrdiff_t>(last - term, rows_before_overflow); term < stop;
             ++term) {
          const Shorts nearest = Shorts{} + term->nearest;
          const Shorts second = Shorts{} + term->second;
          next.step();
          const Line& line = lines[term->sample];
          for (int v = 0; v < vectors; ++v) {
            const Shorts without_medoid = simd::min(line.lanes[v], second);
            lost[v] += std::bit_cast<UnsignedShorts>(without_medoid);
            kept[v] += std::bit_cast<UnsignedShorts>(simd::min(without_medoid, nearest));
          }
        }
        for (int v = 0; v < vectors; ++v) {
          accumulate(total, v, kept[v]);
          accumulate(loss, v, lost[v] - kept[v]);
        }
      }
      for (int v = 0; v < 2 * vectors; ++v) least_loss[v] = simd::min(least_loss[v], loss[v]);
    }
    for (int v = 0; v < 2 * vectors; ++v) {
      simd::store(&added[panel * panel_width + 4 * v], total[v]);
      simd::store(&swapped[panel * panel_width + 4 * v], total[v] + least_loss[v]);
    }
  }
}

}  // namespace holdfast
