#pragma once

#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <boost/random/xoshiro.hpp>
#include <cstdint>
#include <span>
#include <string_view>

#include "holdfast/types.hpp"

namespace holdfast {

/// The random numbers of one replicate, fixed by (seed, stream, index) whichever thread draws them.
/// Boost's distributions are used because those of <random> differ between standard libraries.
class Random {
 public:
  using Engine = boost::random::xoshiro256pp;

  Random(std::uint64_t seed, std::string_view stream, int index = 0) : engine_(mix(seed, stream, index)) {}

  /// For Boost's other distributions.
  Engine& engine() { return engine_; }

  /// A seed for a nested run of replicates.
  std::uint64_t next_seed() { return engine_(); }

  /// In [0, 1).
  double uniform() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  /// One of 0..count-1.
  int below(int count) { return boost::random::uniform_int_distribution<int>(0, count - 1)(engine_); }

  double normal() { return boost::random::normal_distribution<double>()(engine_); }

  Matrix normals(Index rows, Index columns);

  void shuffle(std::span<int> values);

  /// `size` of 0..count-1 without replacement, in increasing order.
  Indices subset(int count, int size);

 private:
  static std::uint64_t mix(std::uint64_t seed, std::string_view stream, int index);

  Engine engine_;
};

}  // namespace holdfast
