#pragma once

#include <cstddef>

namespace holdfast {

/// Whether so many values are likely to come from main memory.
template <class Value>
[[nodiscard]] constexpr bool outgrows_cache(std::size_t count) {
  return count > (8 << 20) / sizeof(Value);
}

/// Reads a byte of every cache line, so that many are on their way at once. Wasm has no instruction for it.
template <class Value>
void prefetch(const Value* values, std::size_t count) {
  constexpr std::size_t cache_line = 64;
  const auto* const bytes = reinterpret_cast<const volatile char*>(values);
  // With two halves side by side, one goes on while the other waits at the start of a page.
  const std::size_t half = count * sizeof(Value) / 2;
  for (std::size_t at = 0; at < half; at += cache_line) {
    static_cast<void>(bytes[at]);
    static_cast<void>(bytes[half + at]);
  }
}

/// The same for a row of a square matrix, if that is large and so many of the row's values are wanted that it pays.
template <class Value>
void prefetch_for(std::size_t wanted, const Value* row, std::size_t length) {
  if (outgrows_cache<double>(length * length) && 32 * wanted > length * sizeof(Value)) prefetch(row, length);
}

}  // namespace holdfast
