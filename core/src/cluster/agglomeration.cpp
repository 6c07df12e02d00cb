#include "cluster/agglomeration.hpp"
#include "holdfast/checkpoint.hpp"

namespace holdfast {
namespace {

using simd::Doubles;
using simd::Ints;

constexpr double never = std::numeric_limits<double>::infinity();
constexpr int gone = std::numeric_limits<int>::max();

/// Whole vectors are read and written past the end of a list.
constexpr int padding = 8;

void toggle(std::vector<std::uint64_t>& bits, unsigned at) { bits[at / 64] ^= std::uint64_t{1} << at % 64; }

}  // namespace

Agglomeration::Agglomeration(const Matrix& dissimilarities, bool square_them)
    : dissimilarities_(&dissimilarities),
      square_(square_them),
      names_(dissimilarities.rows() + padding),
      clusters_(dissimilarities.rows()),
      rows_(dissimilarities.rows()),
      sizes_(dissimilarities.rows()),
      found_(dissimilarities.rows() + padding),
      queue_(static_cast<int>(dissimilarities.rows())) {}

[[gnu::always_inline]] inline PairQueue::Pair Agglomeration::nearest_older(int name) {
  const Cluster* clusters = clusters_.data();
  const bool is_sample = clusters[name].merged == nullptr;
  PairQueue::Pair pair{0, name, name};
  if (is_sample && neighbours_.size() > 0) {
    const int* other = neighbours_.col(name).data();
    for (const int birth = clusters[name].birth; clusters[*other].birth > birth;) ++other;
    pair = {rows_[name][*other], name, *other};
  }
  if (pair.other == name) pair = search_row(name, place_of(name));
  if (is_sample && square_) pair.height *= pair.height;
  return pair;
}

void Agglomeration::start(Members members) {
  count_ = samples_ = clock_ = static_cast<int>(members.size());
  // Rows an odd number of cache lines apart do not evict each other.
  const Index stride = ((dissimilarities_->rows() + 7) / 8 | 1) * 8;
  if (merged_rows_.cols() < count_ / 2) merged_rows_.resize(stride, count_ / 2);
  spare_rows_.clear();
  for (Index row = count_ / 2; row-- > 0;) spare_rows_.push_back(merged_rows_.col(row).data());
  if (++trees_ == 3) list_neighbours();
  queue_.reset();
  living_.assign(count_ / 32 + 1, 0);
  for (Cluster& cluster : clusters_) cluster.birth = gone;
  for (int position = 0; const int name : members) {
    names_[position] = name;
    toggle(living_, position);
    clusters_[name] = {position, position, nullptr};
    rows_[name] = dissimilarities_->col(name).data();
    sizes_[name] = 1;
    queue_.enter(nearest_older(name));
    ++position;
  }
  queue_.play();
}

PairQueue::Pair Agglomeration::closest_pair() {
  for (;;) {
    const PairQueue::Pair pair = queue_.top();
    if (clusters_[pair.other].birth < clusters_[pair.owner].birth) return pair;
    queue_.set(nearest_older(pair.owner));
  }
}

void Agglomeration::list_neighbours() {
  const auto size = static_cast<int>(dissimilarities_->rows());
  const int most = std::clamp(size / 16, 8, 64);
  neighbours_.resize(most + 1, size);
  for (int sample = 0; sample < size; ++sample) {
    const double* row = dissimilarities_->col(sample).data();
    int* const list = neighbours_.col(sample).data();
    int listed = 0;
    double farthest = never;
    for (int other = 0; other < sample; ++other) {
      if (row[other] >= farthest) continue;
      int at = listed;
      for (; at > 0 && row[list[at - 1]] > row[other]; --at) list[at] = list[at - 1];
      list[at] = other;
      listed = std::min(listed + 1, most);
      if (listed == most) farthest = row[list[most - 1]];
    }
    list[listed] = sample;
  }
}

PairQueue::Pair Agglomeration::search_row(int name, int older) {
  const double* row = rows_[name];
  const int* names = names_.data();
  double* found = found_.data();
  Doubles least = Doubles{} + never;
  int at = 0;
  for (; at + 4 <= older; at += 4) {
    const Doubles first{row[names[at]], row[names[at + 1]]};
    const Doubles second{row[names[at + 2]], row[names[at + 3]]};
    simd::store(found + at, first);
    simd::store(found + at + 2, second);
    least = simd::min(least, simd::min(first, second));
  }
  for (; at < older; ++at) least = simd::min(least, Doubles{} + (found[at] = row[names[at]]));
  return nearest_found(name, older, least);
}

/// The lowest name among the first `older` clusters whose entry of `found_` is the least.
PairQueue::Pair Agglomeration::nearest_found(int name, int older, Doubles least) {
  if (older == 0) return {never, name, name};
  least = simd::min(least, Doubles{least[1], least[0]});
  double* found = found_.data();
  const int* names = names_.data();
  for (int at = older; at < older + 4; at += 2) simd::store(found + at, Doubles{} + never);
  simd::UnsignedInts lowest = ~simd::UnsignedInts{};
  for (int at = 0; at < older; at += 4) {
    const auto misses = [&](int from) { return std::bit_cast<Ints>(simd::load<Doubles>(found + from) != least); };
    const Ints hits = simd::load<Ints>(names + at) | __builtin_shufflevector(misses(at), misses(at + 2), 0, 2, 4, 6);
    lowest = simd::min(lowest, std::bit_cast<simd::UnsignedInts>(hits));
  }
  return {least[0], name, static_cast<int>(__builtin_reduce_min(lowest))};
}

/// How many clusters are older.
int Agglomeration::place_of(int name) const {
  const unsigned birth = clusters_[name].birth;
  int older = std::popcount(living_[birth / 64] & ((std::uint64_t{1} << birth % 64) - 1));
#pragma clang loop vectorize(disable) unroll(disable)
  for (const std::uint64_t word : std::span(living_).first(birth / 64)) older += std::popcount(word);
  return older;
}

/// Takes two clusters off the list, and returns how many of the others are older than each.
std::pair<int, int> Agglomeration::retire(int older, int younger) {
  const int first = place_of(older);
  const int second = place_of(younger) - 1;
  for (const int name : {older, younger}) {
    toggle(living_, clusters_[name].birth);
    samples_ -= clusters_[name].merged == nullptr ? 1 : 0;
  }
  count_ -= 2;
  int* names = names_.data();
  Ints places = Ints{0, 1, 2, 3} + first;
  for (int at = first, end = count_; at < end; at += 4, places += 4) {
    simd::store(names + at, places < second ? simd::load<Ints>(names + at + 1) : simd::load<Ints>(names + at + 2));
  }
  return {first, second};
}

/// A merge overwrites the row of one of its parts, if either has one.
double* Agglomeration::take_row(int older, int younger) {
  for (const int name : {older, younger}) {
    if (clusters_[name].merged != nullptr) spare_rows_.push_back(clusters_[name].merged);
  }
  double* row = spare_rows_.back();
  spare_rows_.pop_back();
  return row;
}

void Agglomeration::admit(int name, int absorbed, double* row, Doubles least) {
  checkpoint(16.0 * count_);
  clusters_[absorbed].birth = gone;
  queue_.clear(absorbed);
  toggle(living_, clock_);
  clusters_[name].birth = clock_++;
  rows_[name] = clusters_[name].merged = row;
  sizes_[name] += sizes_[absorbed];
  queue_.set(nearest_found(name, count_, least));
  names_[count_++] = name;
}

}  // namespace holdfast
