// Partitioning around medoids (Kaufman and Rousseeuw 1990): greedy BUILD, then the best SWAP until none helps.
//
// One BUILD serves every K, and each K's SWAP branches off from it. These searches are independent, as are those of
// different subsets, so where the distances outgrow the cache many are screened in one pass over them.

#include <algorithm>
#include <memory>

#include "cluster/joining.hpp"
#include "cluster/pam/medoids.hpp"

namespace holdfast {
namespace {

class Pam {
 public:
  explicit Pam(const Space& space)
      : distances_(&space.distances), rounded_(std::make_shared<RoundedDistances>(space.distances)) {}

  std::span<const Clustering> operator()(Members members, KRange range, Random& /*unused*/) {
    cluster(std::span(&members, 1), range);
    return results_;
  }

  void operator()(std::span<const Indices> subsets, KRange range, const TakeClusterings& take) {
    cluster(std::vector<Members>(subsets.begin(), subsets.end()), range);
    for (int at = 0; at < std::ssize(subsets); ++at)
      take(at, std::span(results_).subspan(at * range.count(), range.count()));
  }

 private:
  struct Search {
    int medoids;  ///< Its place in the pool.
    int subset;
    bool builds;
  };

  void cluster(std::span<const Members> subsets, KRange range) {
    results_.resize(subsets.size() * range.count());
    // A search's memory grows with its clusters.
    const int together = rounded_->fits_cache() ? 1 : std::clamp(320 / range.most, 1, 32);
    for (int next = 0; next < std::ssize(subsets) || !waiting_.empty();) {
      for (; next < std::ssize(subsets) && std::ssize(waiting_) < together; ++next) {
        const int place = spare();
        pool_[place].start(subsets[next], range.most);
        waiting_.push_back({take_spare(), next, true});
      }
      // Taking the newest keeps few searches open.
      const auto newest = waiting_.end() - std::min<Index>(together, std::ssize(waiting_));
      scored_.assign(newest, waiting_.end());
      waiting_.erase(newest, waiting_.end());
      screens_.clear();
      for (const Search& search : scored_) screens_.push_back(&pool_[search.medoids].screen());
      SwapScreen::score(screens_);
      for (const Search& search : scored_) advance(search, range);
    }
  }

  void advance(Search search, KRange range) {
    const int k = pool_[search.medoids].count();
    const bool builds_on = search.builds && k < range.most;
    const int branch = builds_on ? spare() : search.medoids;
    Medoids& medoids = pool_[search.medoids];
    const bool swapped = k >= std::max(range.least, 2) && medoids.swap_best(pool_[branch]);
    if (k >= range.least && !swapped) medoids.record(results_[search.subset * range.count() + k - range.least]);
    if (builds_on) {
      medoids.add_best();
      waiting_.push_back(search);
    }
    if (swapped) waiting_.push_back({builds_on ? take_spare() : branch, search.subset, false});
    if (!swapped && !builds_on) spares_.push_back(search.medoids);
  }

  /// The place in the pool that is taken next.
  int spare() {
    if (spares_.empty()) {
      spares_.push_back(static_cast<int>(pool_.size()));
      pool_.emplace_back(*distances_, *rounded_);
    }
    return spares_.back();
  }

  int take_spare() {
    const int place = spares_.back();
    spares_.pop_back();
    return place;
  }

  const Matrix* distances_;
  std::shared_ptr<const RoundedDistances> rounded_;
  std::vector<Medoids> pool_;
  Indices spares_;
  std::vector<Search> waiting_;  ///< For their screens to be scored.
  std::vector<Search> scored_;
  std::vector<SwapScreen*> screens_;
  std::vector<Clustering> results_;  ///< By subset, and then by K.
};

Eigen::ArrayXd distances_to_medoid(const Space& space, const Indices& cluster) {
  Index medoid = 0;
  summed_distances(space, cluster)(Members(cluster)).minCoeff(&medoid);
  return space.distances.col(cluster[medoid]);
}

}  // namespace

template <>
Method describe<Algorithm::pam>() {
  return {.title = "PAM",
          .make = [](const Space& space, int /*starts*/) { return Pam(space); },
          .joining_costs = each_by_itself(distances_to_medoid),
          .bytes_a_pair = 2,
          .make_for_batches = [](const Space& space) { return Pam(space); }};
}

}  // namespace holdfast
