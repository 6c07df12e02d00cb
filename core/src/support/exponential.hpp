#pragma once

// Eigen's exp converts to integers with SSE instructions that Emscripten emulates lane by lane, at ten times the cost.

#include <array>
#include <bit>
#include <limits>
#include <numbers>
#include <span>
#include <type_traits>

#include "support/simd.hpp"

namespace holdfast {

/// Replaces each value x by exp(x). They must lie between -80 and 0, or between -700 and 0 in double precision.
template <class Scalar>
void exponentiate(std::span<Scalar> values) {
  constexpr bool single = std::is_same_v<Scalar, float>;
  using Lanes = std::conditional_t<single, simd::Floats, simd::Doubles>;
  using Bits = std::conditional_t<single, simd::Ints, simd::Longs>;
  constexpr int mantissa = std::numeric_limits<Scalar>::digits - 1;
  constexpr auto inverse_factorials = [] {
    std::array<Scalar, single ? 8 : 12> terms{1};
    for (std::size_t i = 1; i < terms.size(); ++i) terms[i] = terms[i - 1] / static_cast<Scalar>(i);
    return terms;
  }();
  const auto exp = [&](Lanes x) {
    // Adding this leaves the nearest whole number in the low bits, from where it is shifted into the exponent.
    constexpr Scalar rounder = 1.5 * (1ULL << mantissa);
    const Lanes doublings = x * std::numbers::log2e_v<Scalar> + rounder;
    const Lanes rest = x - (doublings - rounder) * std::numbers::ln2_v<Scalar>;
    // Even and odd terms are summed side by side, which halves the chain.
    Lanes even{};
    Lanes odd{};
    for (std::size_t i = inverse_factorials.size(); i > 0; i -= 2) {
      even = even * (rest * rest) + inverse_factorials[i - 2];
      odd = odd * (rest * rest) + inverse_factorials[i - 1];
    }
    return std::bit_cast<Lanes>(std::bit_cast<Bits>(even + odd * rest) + (std::bit_cast<Bits>(doublings) << mantissa));
  };
  constexpr std::size_t lanes = sizeof(Lanes) / sizeof(Scalar);
  std::size_t at = 0;
  for (; at + lanes <= values.size(); at += lanes) simd::store(&values[at], exp(simd::load<Lanes>(&values[at])));
  for (; at < values.size(); ++at) values[at] = exp(Lanes{} + values[at])[0];
}

}  // namespace holdfast
