#include "support/random.hpp"

#include <boost/random/splitmix64.hpp>
#include <utility>

namespace holdfast {

std::uint64_t Random::mix(std::uint64_t seed, std::string_view stream, int index) {
  const auto absorb = [](std::uint64_t state, std::uint64_t word) { return boost::random::splitmix64(state)() ^ word; };
  for (const char letter : stream) seed = absorb(seed, static_cast<unsigned char>(letter));
  return absorb(absorb(seed, index), 0);
}

Matrix Random::normals(Index rows, Index columns) {
  Matrix values(rows, columns);
  for (double& value : std::span(values.data(), values.size())) value = normal();
  return values;
}

void Random::shuffle(std::span<int> values) {
  for (int i = static_cast<int>(values.size()) - 1; i > 0; --i) std::swap(values[i], values[below(i + 1)]);
}

Indices Random::subset(int count, int size) {
  Indices chosen(size);
  for (int i = 0, taken = 0; taken < size; ++i) {
    chosen[taken] = i;
    taken += uniform() * (count - i) < size - taken ? 1 : 0;
  }
  return chosen;
}

}  // namespace holdfast
