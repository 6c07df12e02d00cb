#include "cluster/pam/medoids.hpp"

#include <algorithm>
#include <limits>

namespace holdfast {
namespace {

using simd::Doubles;
using simd::Ints;

/// Totals closer than this share are tied: they differ only by the order of their sums.
constexpr double tie = 1e-13;

}  // namespace

Medoids::Medoids(const Matrix& distances, const RoundedDistances& rounded)
    : distances_(&distances), rounded_(&rounded), screen_(rounded) {}

void Medoids::start(Members members, int most) {
  make_room(members, most);
  medoids_.clear();
  survey(0, screen_);
}

void Medoids::make_room(Members members, int most) {
  members_ = members;
  const int padded = (size() + 3) / 4 * 4;
  to_medoids_.resize(padded, most);
  for (auto* list : {&nearest_, &second_}) list->resize(padded);
  standings_.resize(padded);
}

/// Medoids stay in the members' order, which is the order in which ties are settled.
void Medoids::insert(Medoid medoid) {
  const double* from = distances_->col(members_[medoid.position]).data();
  double* to = to_medoids_.col(medoid.cluster).data();
  to_medoids_.col(medoid.cluster).tail<4>().setZero();
  for (const int member : members_) *to++ = from[member];
  medoids_.insert(std::ranges::upper_bound(medoids_, medoid.position, {}, &Medoid::position), medoid);
}

void Medoids::find_nearest_medoids() {
  struct Pair {
    Doubles nearest = Doubles{} + std::numeric_limits<double>::infinity();
    Doubles second = nearest;
    Ints cluster{};
  };
  const Index rows = to_medoids_.rows();
  const double* columns = to_medoids_.data();
  for (Index first = 0; first < rows; first += 4) {
    std::array<Pair, 2> pairs;
    Ints rank{};
    for (const Medoid medoid : medoids_) {
      // With its rank above it, the cluster of the last medoid that was nearer is the largest.
      const Ints cluster = rank | medoid.cluster;
      for (int h = 0; h < 2; ++h) {
        const auto distance = simd::load<Doubles>(columns + medoid.cluster * rows + first + 2 * h);
        pairs[h].cluster = simd::max(pairs[h].cluster, std::bit_cast<Ints>(distance < pairs[h].nearest) & cluster);
        pairs[h].second = simd::min(pairs[h].second, simd::max(pairs[h].nearest, distance));
        pairs[h].nearest = simd::min(pairs[h].nearest, distance);
      }
      rank += 1 << 16;
    }
    for (int h = 0; h < 2; ++h) {
      simd::store(&nearest_[first + 2 * h], pairs[h].nearest);
      simd::store(&second_[first + 2 * h], pairs[h].second);
      const simd::Longs distances = rounded_->round(pairs[h].nearest) << 32 | rounded_->round(pairs[h].second) << 48;
      simd::store(&standings_[first + 2 * h], (std::bit_cast<simd::Longs>(pairs[h].cluster) & 0xffff) | distances);
    }
  }
}

/// Assigns the members to the medoids, and prepares to screen every move from there.
void Medoids::survey(int newest, const SwapScreen& before) {
  find_nearest_medoids();
  screen_.prepare({members_, std::span(standings_).first(size()), clusters(), newest}, before);
}

/// The members, other than medoids, whose exact cost could be the lowest. A medoid's cost is that of no move.
const Indices& Medoids::shortlist(std::span<const int> costs) {
  const int* cost = costs.data();
  int least = std::numeric_limits<int>::max();
  for (const int member : members_) least = std::min(least, cost[member]);
  const int limit = least + size() + 1;
  shortlist_.clear();
  for (int position = 0; const int member : members_) {
    if (cost[member] <= limit && std::ranges::find(medoids_, position, &Medoid::position) == medoids_.end())
      shortlist_.push_back(position);
    ++position;
  }
  return shortlist_;
}

/// The total if this member were added as a medoid. Fills `losses_` with the extra cost of then removing each medoid.
double Medoids::score_exactly(int position) {
  const double* to_candidate = distances_->col(members_[position]).data();
  losses_.assign(clusters(), 0);
  double* losses = losses_.data();
  double total = 0;
  for (int i = 0, count = size(); i < count; ++i) {
    const Doubles costs = simd::min(Doubles{nearest_[i], second_[i]}, Doubles{} + to_candidate[members_[i]]);
    total += costs[0];
    losses[standings_[i].cluster] += costs[1] - costs[0];
  }
  return total;
}

void Medoids::add_best() {
  const Indices& candidates = shortlist(screen_.added());
  int best = candidates.front();
  double lowest = std::numeric_limits<double>::infinity();
  for (const int candidate : candidates) {
    const double total = candidates.size() == 1 ? 0 : score_exactly(candidate);
    if (total <= lowest * (1 + tie)) best = candidate;
    lowest = std::min(lowest, total);
  }
  const int cluster = count();
  insert({best, cluster});
  survey(cluster, screen_);
}

bool Medoids::swap_best(Medoids& after) {
  double lowest = current_total();
  Medoid incoming{-1, 0};
  for (const int candidate : shortlist(screen_.swapped())) {
    const double total = score_exactly(candidate);
    for (const Medoid outgoing : medoids_) {
      const double swapped = total + losses_[outgoing.cluster];
      if (swapped >= lowest * (1 - tie)) continue;
      lowest = swapped;
      incoming = {candidate, outgoing.cluster};
    }
  }
  if (incoming.position < 0) return false;
  if (&after != this) {
    after.make_room(members_, static_cast<int>(to_medoids_.cols()));
    after.medoids_ = medoids_;
    after.to_medoids_.leftCols(count()) = to_medoids_.leftCols(count());
  }
  after.medoids_.erase(std::ranges::find(after.medoids_, incoming.cluster, &Medoid::cluster));
  after.insert(incoming);
  after.survey(incoming.cluster, screen_);
  return true;
}

void Medoids::record(Clustering& clustering) {
  ranks_.resize(medoids_.size());
  for (int rank = 0; const Medoid medoid : medoids_) ranks_[medoid.cluster] = rank++;
  clustering.labels.resize(size());
  std::ranges::transform(std::span(standings_).first(size()), clustering.labels.begin(),
                         [ranks = ranks_.data()](SwapScreen::Standing standing) { return ranks[standing.cluster]; });
  // A medoid that duplicates another still heads its own cluster.
  for (const Medoid medoid : medoids_) clustering.labels[medoid.position] = ranks_[medoid.cluster];
  clustering.objective = current_total();
}

}  // namespace holdfast
