#pragma once

#include <array>
#include <bit>
// Boost's copy of fast_float (Lemire 2021). The public from_chars needs a compiled library, and has no decimal comma.
#include <boost/charconv/detail/fast_float/fast_float.hpp>
#include <cmath>
#include <cstdint>

namespace holdfast::decimal {

namespace fast_float = boost::charconv::detail::fast_float;

/// Stands for the decimal mark where there is none, since a digit is never taken for one.
constexpr char no_mark = '0';

/// Reads the finite number at the start of some text, and returns its end, or null.
[[gnu::noinline]] inline const char* read(const char* start, const char* end, char mark, double& value) {
  const fast_float::parse_options options(boost::charconv::chars_format::general, mark);
  const auto [stop, failure] = fast_float::from_chars_advanced(start, end, value, options);
  return failure == std::errc() && std::isfinite(value) ? stop : nullptr;
}

constexpr std::uint64_t each_byte = 0x0101010101010101;

/// How many of the eight letters in a word are digits, before the first that is not.
inline int count_digits(std::uint64_t word) {
  return std::countr_zero(((word + 0x46 * each_byte) | (word - '0' * each_byte)) & (0x80 * each_byte)) / 8;
}

/// The number that the first letters of a word spell.
inline std::uint32_t digits_value(std::uint64_t word, int count) {
  const int half_shift = 32 - 4 * count;  // One shift cannot be by 64.
  return fast_float::parse_eight_digits_unrolled((word << half_shift << half_shift) | ('0' * each_byte));
}

/// How many bytes `read_plain` may look at.
constexpr int plain_reach = 32;

/// As `read`, for up to 19 digits with no exponent that `delimiter` follows. It takes half the time, because
/// it gathers the digits without a branch for each.
[[gnu::always_inline]] inline const char* read_plain(const char* at, char mark, char delimiter, double& value) {
  using Format = fast_float::binary_format<double>;
  static constexpr std::array<std::uint32_t, 9> scales{1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
  const bool negative = *at == '-';
  at += negative;
  std::uint64_t word = fast_float::read_u64(at);
  const int whole = count_digits(word);
  if (whole == 0 || whole == 8) return nullptr;
  int count = whole;
  if (at[whole] == mark) {
    const std::uint64_t after_mark = ~std::uint64_t{0} << (8 * whole);
    word = (word & ~after_mark) | (fast_float::read_u64(++at) & after_mark);
    count = count_digits(word);
  }
  std::uint64_t digits = digits_value(word, count);
  while (count == 8 || count == 16) {
    word = fast_float::read_u64(at + count);
    const int more = count_digits(word);
    if (more == 0) break;
    digits = digits * scales[more] + digits_value(word, more);
    count += more;
  }
  at += count;
  if (*at != delimiter || count > 19) return nullptr;
  const int decimals = count - whole;
  if (digits <= Format::max_mantissa_fast_path()) {
    // One exact double over another is rounded correctly (Clinger 1990).
    const double size = static_cast<double>(static_cast<std::int64_t>(digits)) / Format::exact_power_of_ten(decimals);
    value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) | (std::uint64_t{negative} << 63));
    return at;
  }
  const auto rounded = fast_float::compute_float<Format>(-decimals, digits);
  fast_float::to_float(negative, rounded, value);
  return rounded.power2 >= 0 ? at : nullptr;
}

}  // namespace holdfast::decimal
