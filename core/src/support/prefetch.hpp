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
  for (std::size_t at = 0; at < count * sizeof(Value); at += cache_line) static_cast<void>(bytes[at]);
}

}  // namespace holdfast
