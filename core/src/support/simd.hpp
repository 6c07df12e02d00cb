#pragma once

// 128-bit vectors, for the few kernels that Eigen cannot express. They compile to SSE, NEON and wasm SIMD.

#include <bit>
#include <cstdint>
#include <cstring>

namespace holdfast::simd {

using Bytes = std::int8_t __attribute__((vector_size(16)));
using Shorts = std::int16_t __attribute__((vector_size(16)));
using UnsignedShorts = std::uint16_t __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
using UnsignedInts = std::uint32_t __attribute__((vector_size(16)));
using Longs = std::int64_t __attribute__((vector_size(16)));
using Floats = float __attribute__((vector_size(16)));
using Doubles = double __attribute__((vector_size(16)));

template <class Lanes>
Lanes load(const void* address) {
  Lanes lanes;
  std::memcpy(&lanes, address, sizeof lanes);
  return lanes;
}

template <class Lanes>
void store(void* address, Lanes lanes) {
  std::memcpy(address, &lanes, sizeof lanes);
}

inline bool any(Ints mask) {
  const auto halves = std::bit_cast<Longs>(mask);
  return (halves[0] | halves[1]) != 0;
}

// Written as comparisons, these become single instructions; wasm's own min and max handle NaN and are slow.
template <class Lanes>
Lanes min(Lanes a, Lanes b) {
  return b < a ? b : a;
}

template <class Lanes>
Lanes max(Lanes a, Lanes b) {
  return a < b ? b : a;
}

}  // namespace holdfast::simd
