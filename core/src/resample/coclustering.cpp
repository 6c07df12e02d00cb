#include "resample/coclustering.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace holdfast {
namespace {

using simd::Bytes;

/// The sum of all lanes, which must be below 256.
int lane_sum(Bytes lanes) {
  const auto halves = std::bit_cast<simd::Longs>(lanes);
  return static_cast<int>(static_cast<std::uint64_t>(halves[0] + halves[1]) * 0x0101010101010101 >> 56);
}

/// Adds agreements over `Width` vectors of resamples, with one sample's labels held in registers.
template <int Width>
void add_agreements(const Bytes* own_labels, const Bytes* others, int stride, std::span<int> counts) {
  std::array<Bytes, Width> own;
  // Not being drawn must not count as agreeing, so on this side it becomes -1.
  for (int v = 0; v < Width; ++v) own[v] = own_labels[v] | (own_labels[v] == 0);
  for (int& count : counts) {
    Bytes matches{};
    for (int v = 0; v < Width; ++v) matches -= own[v] == others[v];
    count += lane_sum(matches);
    others += stride;
  }
}

}  // namespace

Coclustering::Coclustering(int samples, int resamples)
    : samples_(samples), vectors_((resamples + 15) / 16), labels_(static_cast<std::size_t>(samples) * vectors_) {}

Coclustering Coclustering::of_draws(int samples, std::span<const Indices> resamples) {
  Coclustering draws(samples, static_cast<int>(resamples.size()));
  const Labels one_cluster(samples, 0);
  for (int index = 0; const Indices& members : resamples) draws.record(index++, members, one_cluster);
  return draws;
}

void Coclustering::record(int resample, Members members, LabelsView labels) {
  // Bytes are written singly: assigning to a lane would rewrite the whole vector under other threads.
  auto* bytes = reinterpret_cast<std::int8_t*>(labels_.data()) + resample;
  const std::size_t stride = sizeof(Bytes) * vectors_;
  for (std::size_t i = 0; i < members.size(); ++i) bytes[members[i] * stride] = static_cast<std::int8_t>(labels[i] + 1);
}

void Coclustering::count(int sample, std::span<int> counts) const {
  constexpr int wide = 7;  // The default 100 resamples in one go.
  std::ranges::fill(counts, 0);
  const Bytes* own = &labels_[static_cast<std::size_t>(sample) * vectors_];
  int v = 0;
  for (; v + wide <= vectors_; v += wide) add_agreements<wide>(own + v, &labels_[v], vectors_, counts);
  for (; v < vectors_; ++v) add_agreements<1>(own + v, &labels_[v], vectors_, counts);
}

PairCounts pair_counts(const Coclustering& together, const Coclustering& drawn, Indices order, int most_rows) {
  const int samples = together.samples();
  const int block = (samples + most_rows - 1) / most_rows;
  const auto triangle = [](std::size_t rows) { return rows * (rows + 1) / 2; };
  Indices row_of(samples);
  for (int position = 0; position < samples; ++position) row_of[order[position]] = position / block;

  const auto pool = [&](const Coclustering& source) {
    std::vector<std::uint32_t> cells(triangle((samples + block - 1) / block));
    std::vector<int> counts(samples);
    for (int i = 0; i < samples; ++i) {
      source.count(i, std::span(counts).first(i + 1));
      for (int j = 0; j <= i; ++j)
        cells[triangle(std::max(row_of[i], row_of[j])) + std::min(row_of[i], row_of[j])] += counts[j];
    }
    return cells;
  };
  return {std::move(order), block, pool(together), pool(drawn)};
}

}  // namespace holdfast
