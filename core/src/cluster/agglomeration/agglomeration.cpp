#include "cluster/agglomeration/agglomeration.hpp"

#include "holdfast/checkpoint.hpp"
#include "support/prefetch.hpp"

namespace holdfast {
namespace {

using Rows = std::variant<DirectRows, ReplayedRows>;

Rows rows_for(const Matrix& distances, bool square_them) {
  if (outgrows_cache<double>(distances.size())) return ReplayedRows(distances, square_them);
  return DirectRows(distances, square_them);
}

}  // namespace

Agglomeration::Agglomeration(const Matrix& dissimilarities, bool square_them)
    : dissimilarities_(&dissimilarities),
      square_(square_them),
      rows_(rows_for(dissimilarities, square_them)),
      lone_(dissimilarities),
      queue_(static_cast<int>(dissimilarities.rows())),
      positions_(dissimilarities.rows()),
      ages_(dissimilarities.rows()) {}

[[gnu::always_inline]] inline PairQueue::Pair Agglomeration::pair_of_sample(int sample) {
  const int other = lone_.nearest_below(sample);
  const double distance = other == sample ? never : (*dissimilarities_)(other, sample);
  return {square_ ? distance * distance : distance, sample, other};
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
  for (const int name : {kept, absorbed}) {
    if (ages_[name].born == 0) lone_.remove(name);
  }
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
