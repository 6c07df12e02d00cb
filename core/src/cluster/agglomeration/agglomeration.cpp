#include "cluster/agglomeration/agglomeration.hpp"

#include "holdfast/checkpoint.hpp"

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

[[gnu::always_inline]] inline PairQueue::Pair Agglomeration::pair_of_sample(int sample) {
  const auto [distance, other] = lone_.nearest_below(sample);
  return {distance, sample, other};
}

void Agglomeration::start(Members members) {
  tree_.clear();
  tree_.reserve(members.size());
  lone_.start(members);
  queue_.reset();
  for (int position = 0; const int sample : members) {
    positions_[sample] = position++;
    ages_[sample] = {};
    queue_.enter(pair_of_sample(sample));
  }
  queue_.play();
}

/// The closest pair, unless a merged cluster must first look at its row again. Then it is that cluster's stale pair.
PairQueue::Pair Agglomeration::next_pair() {
  for (;;) {
    const PairQueue::Pair pair = queue_.top();
    if (has_seen(pair.owner, pair.other) || ages_[pair.owner].born > 0) return pair;
    queue_.set(pair_of_sample(pair.owner));
  }
}

int Agglomeration::record(int kept, int absorbed, double height) {
  tree_.push_back({positions_[kept], positions_[absorbed], height});
  for (const int name : {kept, absorbed}) lone_.remove(name);
  ages_[kept].born = static_cast<int>(tree_.size());
  ages_[absorbed].born = std::numeric_limits<int>::max();
  queue_.clear(absorbed);
  return kept;
}

void Agglomeration::enqueue(int owner, const Scan& scan) {
  checkpoint(16.0 * static_cast<double>(scan.names.size()));
  ages_[owner].looked = static_cast<int>(tree_.size());
  const auto [distance, other] = scan.names.empty() ? Nearest{never, owner} : nearest_in(scan);
  queue_.set({distance, owner, other});
}

}  // namespace holdfast
