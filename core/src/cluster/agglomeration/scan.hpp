#pragma once

// Lists of distances from one cluster, and the search for the nearest in them.

#include <array>
#include <limits>
#include <span>

#include "holdfast/types.hpp"
#include "support/simd.hpp"

namespace holdfast {

inline constexpr double never = std::numeric_limits<double>::infinity();

/// Whole vectors are read and written this far past the end of a list.
inline constexpr int list_padding = 8;

/// The merge of clusters a and b, as the formulas need it.
struct Joined {
  double size_a;
  double size_b;
  double height;
};

/// Four neighbouring entries of a list.
using Four = std::array<simd::Doubles, 2>;

inline constexpr simd::Doubles two_nevers{never, never};
inline constexpr Four four_nevers{two_nevers, two_nevers};

[[nodiscard]] inline Four load_four(const double* values) {
  return {simd::load<simd::Doubles>(values), simd::load<simd::Doubles>(values + 2)};
}

inline void store_four(double* values, Four four) {
  simd::store(values, four[0]);
  simd::store(values + 2, four[1]);
}

[[nodiscard]] inline simd::Doubles lesser(simd::Doubles least, Four four) {
  return simd::min(least, simd::min(four[0], four[1]));
}

/// Distances to some clusters, which four `never`s follow.
struct Scan {
  const double* distances;
  std::span<const int> names;
  simd::Doubles least;  ///< The least distance is in one of its lanes.
};

/// Copies the entries of a row that `names` picks, each as `value_of` changes it. Returns the least in one lane.
template <class ValueOf = std::identity>
simd::Doubles gather(const double* row, std::span<const int> names, double* found, ValueOf value_of = {}) {
  simd::Doubles least = two_nevers;
  std::size_t at = 0;
  for (; at + 4 <= names.size(); at += 4) {
    const Four four{value_of(simd::Doubles{row[names[at]], row[names[at + 1]]}),
                    value_of(simd::Doubles{row[names[at + 2]], row[names[at + 3]]})};
    store_four(found + at, four);
    least = lesser(least, four);
  }
  for (; at < names.size(); ++at) {
    found[at] = value_of(double{row[names[at]]});
    least = simd::min(least, simd::Doubles{found[at], found[at]});
  }
  return least;
}

/// Ends a list whose least is known.
inline Scan scan_of(double* distances, std::span<const int> names, simd::Doubles least) {
  store_four(distances + names.size(), four_nevers);
  return {distances, names, least};
}

[[nodiscard]] Scan scan_of(double* distances, std::span<const int> names);

/// So many rows of at least this length, the first of them last. `storage` grows to hold them.
[[nodiscard]] std::vector<double*> free_rows(Matrix& storage, Index length, Index count);

struct Nearest {
  double distance;
  int name;
};

/// Of tied clusters the one with the lowest name. The scan may not be empty.
[[nodiscard]] inline Nearest nearest_in(const Scan& scan) {
  using simd::Doubles;
  using simd::Ints;
  const Doubles least = simd::min(scan.least, Doubles{scan.least[1], scan.least[0]});
  const int* const names = scan.names.data();
  simd::UnsignedInts lowest = ~simd::UnsignedInts{};
  for (std::size_t at = 0; at < scan.names.size(); at += 4) {
    const Four four = load_four(scan.distances + at);
    const Ints misses = __builtin_shufflevector(std::bit_cast<Ints>(four[0] != least),
                                                std::bit_cast<Ints>(four[1] != least), 0, 2, 4, 6);
    lowest = simd::min(lowest, std::bit_cast<simd::UnsignedInts>(simd::load<Ints>(names + at) | misses));
  }
  return {least[0], static_cast<int>(__builtin_reduce_min(lowest))};
}

}  // namespace holdfast
