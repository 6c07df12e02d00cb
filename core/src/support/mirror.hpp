#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "holdfast/checkpoint.hpp"
#include "holdfast/types.hpp"
#include "support/parallel.hpp"
#include "support/simd.hpp"

namespace holdfast {

/// Transposes as many lines as one vector has lanes.
template <class Scalar>
void transpose_tile(const Scalar* from, Scalar* to, Index stride) {
  constexpr int width = 16 / sizeof(Scalar);
  using Lanes [[gnu::vector_size(16)]] = Scalar;
  const auto interleaved = []<int... Lane>(Lanes one, Lanes other, std::integer_sequence<int, Lane...>) {
    return std::array{__builtin_shufflevector(one, other, (Lane / 2 + Lane % 2 * width)...),
                      __builtin_shufflevector(one, other, (Lane / 2 + Lane % 2 * width + width / 2)...)};
  };
  std::array<Lanes, width> lines;
  for (int i = 0; i < width; ++i) lines[i] = simd::load<Lanes>(from + i * stride);
  for (int round = 1; round < width; round *= 2) {
    const auto before = lines;
    for (int i = 0; i < width / 2; ++i) {
      const auto halves = interleaved(before[i], before[i + width / 2], std::make_integer_sequence<int, width>());
      lines[2 * i] = halves[0];
      lines[2 * i + 1] = halves[1];
    }
  }
  for (int i = 0; i < width; ++i) simd::store(to + i * stride, lines[i]);
}

/// Copies a square matrix's lower triangle onto its upper one, a band of columns at a time. `finish(j)` first
/// completes column j from the diagonal down, while the band is in the cache.
template <class Square>
void mirror_lower(Square& matrix, const std::function<void(Index)>& finish = {}, const Execution& execution = {}) {
  constexpr Index tile = 16 / sizeof(typename Square::Scalar);
  constexpr Index band = 16 * tile;
  const Index size = matrix.rows();
  auto* const cells = matrix.data();
  for_each_index(static_cast<int>((size + band - 1) / band), execution, [&](int index) {
    const Index left = index * band;
    const Index right = std::min(left + band, size);
    checkpoint(4.0 * band * (size - left));
    for (Index j = left; finish && j < right; ++j) finish(j);
    for (Index i = left + 1; i < size;) {
      if (i >= right && i + tile <= size) {
        for (Index j = left; j < right; j += tile) transpose_tile(cells + j * size + i, cells + i * size + j, size);
        i += tile;
      } else {
        for (Index j = left, end = std::min(right, i); j < end; ++j) cells[i * size + j] = cells[j * size + i];
        ++i;
      }
    }
  });
}

}  // namespace holdfast
