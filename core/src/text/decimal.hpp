#pragma once

#include <algorithm>
#include <array>
#include <bit>
// Boost's copy of fast_float (Lemire 2021). The public from_chars needs a compiled library, and has no decimal comma.
#include <boost/charconv/detail/fast_float/fast_float.hpp>
#include <cmath>
#include <cstdint>

#include "support/simd.hpp"

namespace holdfast::decimal {

namespace fast_float = boost::charconv::detail::fast_float;

/// Stands for the decimal mark where there is none, since no cell holds it.
constexpr char no_mark = '\n';

/// Whether the text is a finite number, and nothing else.
[[gnu::noinline]] inline bool read(const char* start, const char* end, char mark, double& value) {
  const fast_float::parse_options options(boost::charconv::chars_format::general, mark);
  const auto [stop, failure] = fast_float::from_chars_advanced(start, end, value, options);
  return failure == std::errc() && stop == end && std::isfinite(value);
}

/// A bit for each lane of a comparison that holds.
inline unsigned bits_of(simd::Bytes comparison) {
  using Bits = bool __attribute__((ext_vector_type(16)));
  return __builtin_bit_cast(std::uint16_t, __builtin_convertvector(comparison, Bits));
}

struct Digits {
  std::uint64_t value;
  int decimals;  ///< -1 without a mark.
};

/// Reads the 1 to 16 letters before `end`, without a branch. Returns whether they are digits and at most one mark.
[[gnu::always_inline]] inline bool read_digits(const char* end, int count, char mark, Digits& digits) {
  using simd::Bytes, simd::load;
  using Unsigned = std::uint8_t __attribute__((vector_size(16)));
  static constexpr std::array<std::uint64_t, 4> ramp{0, 0, ~0ULL, ~0ULL};
  const auto last_lanes = [](int lanes) { return load<Bytes>(reinterpret_cast<const char*>(ramp.data()) + lanes); };

  const auto letters = load<Bytes>(end - 16);
  const unsigned marks = bits_of((letters == mark) & last_lanes(count));
  const int marked = marks != 0 ? 1 : 0;
  const int after_mark = std::countl_zero(marks << 16 | 0x8000);
  // The letters before the mark move up into its place.
  const Bytes stays = last_lanes(after_mark);
  const Bytes joined = (letters & stays) | (load<Bytes>(end - 17) & ~stays);
  const auto units =
      (__builtin_bit_cast(Unsigned, joined) - '0') & __builtin_bit_cast(Unsigned, last_lanes(count - marked));
  // Each product adds a multiple of one half of a lane to the other half.
  const auto pairs = (__builtin_bit_cast(simd::UnsignedShorts, units) * (10 << 8 | 1)) >> 8;
  const auto fours = (__builtin_bit_cast(simd::UnsignedInts, pairs) * (100 << 16 | 1)) >> 16;
  const auto halves = __builtin_bit_cast(simd::Longs, fours);
  const auto eight = [](std::uint64_t half) { return (half * (10000ULL << 32 | 1)) >> 32; };
  digits = {eight(halves[0]) * 100'000'000 + eight(halves[1]), marked == 1 ? after_mark : -1};
  return bits_of(units > 9) == 0 && count > marked;
}

/// How far before the start of a cell `read_plain` may look.
constexpr int plain_reach = 16;

/// As `read`, for most numbers without an exponent, and several times as fast.
[[gnu::always_inline]] inline bool read_plain(const char* start, const char* end, char mark, double& value) {
  using Format = fast_float::binary_format<double>;
  const bool negative = *start == '-';
  const auto count = static_cast<int>(end - start) - negative;
  Digits digits{};
  if (count < 1 || !read_digits(end, std::min(count, 16), mark, digits)) return false;
  if (count > 16) {
    Digits head{};
    if (count > 22 || !read_digits(end - 16, count - 16, mark, head) || head.value >= 1000) return false;
    const bool marked_in_tail = digits.decimals >= 0;
    if (marked_in_tail && head.decimals >= 0) return false;
    digits.value += head.value * (marked_in_tail ? 1'000'000'000'000'000 : 10'000'000'000'000'000);
    if (head.decimals >= 0) digits.decimals = head.decimals + 16;
  }
  const int decimals = std::max(digits.decimals, 0);
  if (digits.value <= Format::max_mantissa_fast_path()) {
    // One exact double over another is rounded correctly (Clinger 1990).
    const double size =
        static_cast<double>(static_cast<std::int64_t>(digits.value)) / Format::exact_power_of_ten(decimals);
    value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) | (std::uint64_t{negative} << 63));
    return true;
  }
  const auto rounded = fast_float::compute_float<Format>(-decimals, digits.value);
  fast_float::to_float(negative, rounded, value);
  return rounded.power2 >= 0;
}

}  // namespace holdfast::decimal
