#include "resample/coclustering.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "holdfast/checkpoint.hpp"
#include "support/mirror.hpp"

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
void add_agreements(const Bytes* own_labels, const Bytes* others, int stride, std::span<std::uint16_t> counts) {
  std::array<Bytes, Width> own;
  // Not being drawn must not count as agreeing, so on this side it becomes -1.
  for (int v = 0; v < Width; ++v) own[v] = own_labels[v] | (own_labels[v] == 0);
  for (std::uint16_t& count : counts) {
    Bytes matches{};
    for (int v = 0; v < Width; ++v) matches -= own[v] == others[v];
    count += lane_sum(matches);
    others += stride;
  }
}

/// The sum of some columns, each of which is read once.
void add_columns(const Counts& counts, Members columns, std::span<std::uint32_t> sums) {
  using simd::UnsignedInts;
  const Index size = counts.rows();
  Index at = 0;
  for (; at + 8 <= size; at += 8) {
    UnsignedInts even{};
    UnsignedInts odd{};
    for (const int column : columns) {
      const auto pairs = simd::load<UnsignedInts>(counts.data() + column * size + at);
      even += pairs & 0xffff;
      odd += pairs >> 16;
    }
    simd::store(&sums[at], __builtin_shufflevector(even, odd, 0, 4, 1, 5));
    simd::store(&sums[at + 4], __builtin_shufflevector(even, odd, 2, 6, 3, 7));
  }
  for (; at < size; ++at) sums[at] = counts.row(at)(columns).cast<std::uint32_t>().sum();
}

template <class Count>
std::uint32_t sum_at(const Count* counts, Members places) {
  std::uint32_t sum = 0;
#pragma clang loop vectorize(disable) unroll(disable)
  for (const int place : places) sum += counts[place];
  return sum;
}

/// The lower triangle of the counts in some order, summed in square blocks.
std::vector<std::uint32_t> pooled(const Counts& source, Members order, int block) {
  const auto samples = static_cast<int>(order.size());
  const std::size_t rows = (samples + block - 1) / block;
  std::vector<std::uint32_t> cells(rows * (rows + 1) / 2);
  std::vector<std::uint32_t> of_block(samples);
  std::uint32_t* cell = cells.data();
  for (int first = 0; first < samples; first += block, ++cell) {
    checkpoint(static_cast<double>(block) * samples);
    const Members own = order.subspan(first, std::min(block, samples - first));
    if (block == 1) {
      const std::uint16_t* counts = source.col(own[0]).data();
      for (const int other : order.first(first)) *cell++ = counts[other];
    } else {
      // With a block's rows added whole, each column is looked up once.
      add_columns(source, own, of_block);
      for (int j = 0; j < first; j += block) *cell++ = sum_at(of_block.data(), order.subspan(j, block));
    }
    for (std::size_t i = 0; i < own.size(); ++i) *cell += sum_at(source.col(own[i]).data(), own.first(i + 1));
  }
  return cells;
}

}  // namespace

Coclustering::Coclustering(int samples, int resamples)
    : samples_(samples), vectors_((resamples + 15) / 16), labels_(static_cast<std::size_t>(samples) * vectors_) {}

void Coclustering::record(int resample, Members members, LabelsView labels) {
  // Bytes are written singly: assigning to a lane would rewrite the whole vector under other threads.
  auto* bytes = reinterpret_cast<std::int8_t*>(labels_.data()) + resample;
  const std::size_t stride = sizeof(Bytes) * vectors_;
  for (std::size_t i = 0; i < members.size(); ++i) bytes[members[i] * stride] = static_cast<std::int8_t>(labels[i] + 1);
}

void Coclustering::count(int sample, int first, std::span<std::uint16_t> counts) const {
  constexpr int wide = 7;  // The default 100 resamples in one go.
  std::ranges::fill(counts, 0);
  checkpoint(2.0 * counts.size() * vectors_);
  const Bytes* own = &labels_[static_cast<std::size_t>(sample) * vectors_];
  const Bytes* others = &labels_[static_cast<std::size_t>(first) * vectors_];
  int v = 0;
  for (; v + wide <= vectors_; v += wide) add_agreements<wide>(own + v, others + v, vectors_, counts);
  for (; v + 4 <= vectors_; v += 4) add_agreements<4>(own + v, others + v, vectors_, counts);
  for (; v + 2 <= vectors_; v += 2) add_agreements<2>(own + v, others + v, vectors_, counts);
  for (; v < vectors_; ++v) add_agreements<1>(own + v, others + v, vectors_, counts);
}

Counts Coclustering::counts(const Execution& execution) const {
  Counts all(samples_, samples_);
  for_each_index(samples_, execution, [&](int i) { count(i, i, std::span(&all(i, i), samples_ - i)); });
  mirror_lower(all);
  return all;
}

Counts count_draws(int samples, std::span<const Indices> resamples, const Execution& execution) {
  Coclustering draws(samples, static_cast<int>(resamples.size()));
  const Labels one_cluster(samples, 0);
  for (int index = 0; const Indices& members : resamples) draws.record(index++, members, one_cluster);
  return draws.counts(execution);
}

PairCounts pair_counts(const Counts& together, const Counts& drawn, const Indices& order, int most_rows) {
  const int block = (static_cast<int>(order.size()) + most_rows - 1) / most_rows;
  return {order, block, pooled(together, order, block), pooled(drawn, order, block)};
}

}  // namespace holdfast
