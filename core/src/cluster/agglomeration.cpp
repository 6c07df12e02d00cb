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

void Agglomeration::start(Members members) {
  count_ = samples_ = clock_ = static_cast<int>(members.size());
  // Rows an odd number of cache lines apart do not evict each other.
  const Index stride = ((dissimilarities_->rows() + 7) / 8 | 1) * 8;
  if (merged_rows_.cols() < count_ / 2) merged_rows_.resize(stride, count_ / 2);
  spare_rows_.clear();
  for (Index row = count_ / 2; row-- > 0;) spare_rows_.push_back(merged_rows_.col(row).data());
  if (++trees_ == 3) list_neighbours();
  queue_.reset();
  for (Cluster& cluster : clusters_) cluster.birth = gone;
  for (int position = 0; const int name : members) {
    names_[position] = name;
    clusters_[name] = {position, position, nullptr};
    rows_[name] = dissimilarities_->col(name).data();
    sizes_[name] = 1;
    if (!queue_listed_neighbour(name)) look_for_neighbour(name, position);
    ++position;
  }
}

PairQueue::Pair Agglomeration::closest_pair() {
  for (;;) {
    const PairQueue::Pair pair = queue_.top();
    if (clusters_[pair.other].birth < clusters_[pair.owner].birth) return pair;
    if (!queue_listed_neighbour(pair.owner)) look_for_neighbour(pair.owner, place_of(pair.owner));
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

bool Agglomeration::queue_listed_neighbour(int name) {
  if (neighbours_.size() == 0 || clusters_[name].merged != nullptr) return false;
  const Cluster* clusters = clusters_.data();
  const int* other = neighbours_.col(name).data();
  for (const int birth = clusters[name].birth; clusters[*other].birth > birth;) ++other;
  if (*other == name) return false;
  const double distance = rows_[name][*other];
  queue_.set({square_ ? distance * distance : distance, name, *other});
  return true;
}

void Agglomeration::look_for_neighbour(int name, int older) {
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
  queue_nearest(name, older, least, square_ && clusters_[name].merged == nullptr);
}

/// Queues the lowest name among the first `older` clusters whose entry of `found_` is the least.
void Agglomeration::queue_nearest(int name, int older, Doubles least, bool square) {
  if (older == 0) {
    queue_.clear(name);
    return;
  }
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
  const auto other = static_cast<int>(__builtin_reduce_min(lowest));
  queue_.set({square ? least[0] * least[0] : least[0], name, other});
}

int Agglomeration::place_of(int name) const {
  const int* names = names_.data();
  int at = clusters_[name].merged == nullptr ? 0 : samples_;
  while (!simd::any(simd::load<Ints>(names + at) == name | simd::load<Ints>(names + at + 4) == name)) at += 8;
  int offset = 0;
  for (int step = 7; step > 0; --step) offset = names[at + step] == name ? step : offset;
  return names[at] == name ? at : at + offset;
}

/// Takes a cluster off the list, and returns how many are older. A call to memmove would cost more than the loop.
[[clang::no_builtin("memmove")]] int Agglomeration::retire(int name) {
  const int place = place_of(name);
  int* names = names_.data();
  --count_;
  for (int at = place, end = count_; at < end; at += 4) simd::store(names + at, simd::load<Ints>(names + at + 1));
  if (clusters_[name].merged == nullptr) --samples_;
  return place;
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
  clusters_[name].birth = clock_++;
  rows_[name] = clusters_[name].merged = row;
  sizes_[name] += sizes_[absorbed];
  queue_nearest(name, count_, least, false);
  names_[count_++] = name;
}

}  // namespace holdfast
