#include "cluster/agglomeration/agglomeration.hpp"

namespace holdfast {
namespace {

std::variant<DirectRows, ReplayedRows> rows_for(const Dissimilarities& distances) {
  if (distances.is_large()) return ReplayedRows(distances);
  return DirectRows(distances);
}

}  // namespace

Agglomeration::Agglomeration(const Dissimilarities& dissimilarities)
    : rows_(rows_for(dissimilarities)),
      lone_(dissimilarities),
      queue_(dissimilarities.size()),
      positions_(dissimilarities.size()),
      ages_(dissimilarities.size()) {}

[[gnu::always_inline]] inline PairQueue::Pair Agglomeration::pair_of_sample(int sample, int last_other) {
  const auto [distance, other] = lone_.nearest_below(sample, last_other);
  return {distance, sample, other};
}

void Agglomeration::start(Members members) {
  tree_.clear();
  tree_.reserve(members.size());
  lone_.start(members);
  queue_.reset();
  std::ranges::fill(ages_, Age{.born = gone, .looked = 0});
  for (int position = 0; const int sample : members) {
    positions_[sample] = position++;
    ages_[sample] = {};
    queue_.enter(pair_of_sample(sample, sample));
  }
  queue_.play();
}

/// The closest pair, unless a merged cluster must first look at its row again. Then it is that cluster's stale pair.
PairQueue::Pair Agglomeration::next_pair() {
  for (;;) {
    const PairQueue::Pair pair = queue_.top();
    if (has_seen(pair.owner, pair.other) || ages_[pair.owner].born > 0) return pair;
    queue_.set(pair_of_sample(pair.owner, pair.other));
  }
}

}  // namespace holdfast
