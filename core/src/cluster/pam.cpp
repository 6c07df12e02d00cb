// Partitioning around medoids (Kaufman and Rousseeuw 1990): greedy BUILD, then the best SWAP until none helps.
// Ties fall as in R's cluster::pam. One BUILD serves every K.

#include <algorithm>
#include <limits>
#include <memory>

#include "cluster/joining.hpp"
#include "cluster/swap_screen.hpp"

namespace holdfast {
namespace {

using simd::Doubles;
using simd::Ints;

/// Totals closer than this share are tied: they differ only by the order of their sums.
constexpr double tie = 1e-13;

/// One clustering after another, each of which pauses whenever a screen must be scored.
class PamRun {
 public:
  PamRun(const Matrix& distances, const RoundedDistances& rounded)
      : distances_(&distances), rounded_(&rounded), building_(rounded), swapping_(rounded) {}

  void start(Members members, KRange range) {
    reset(members, range);
    survey(building_, building_);
  }

  /// The screen that it waits for, or null at the end.
  [[nodiscard]] SwapScreen* awaited() const { return awaited_; }

  void resume() {
    const auto k = static_cast<int>(built_.size());
    if (awaited_ == &building_ && k < range_.most) addition_ = best_addition();
    // SWAP has columns and a screen of its own, so that BUILD can go on from where it was.
    if (k >= range_.least && k > 1 && make_best_swap(*awaited_)) {
      survey(swapping_, *awaited_);
      return;
    }
    if (k >= range_.least) record(results_[k - range_.least]);
    awaited_ = nullptr;
    if (k == range_.most) return;
    medoids_ = built_;
    insert(addition_, k, k);
    built_ = medoids_;
    survey(building_, building_);
  }

  [[nodiscard]] std::span<const Clustering> results() const { return results_; }

 private:
  struct Medoid {
    int position;  ///< Among the members.
    int cluster;   ///< Which a medoid hands on to the one that replaces it.
    int column;    ///< Of `to_medoids_`.
  };

  [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }
  [[nodiscard]] int clusters() const { return std::max(static_cast<int>(medoids_.size()), 1); }

  void reset(Members members, KRange range) {
    members_ = members;
    range_ = range;
    const int padded = (size() + 3) / 4 * 4;
    to_medoids_.resize(padded, 2 * range.most);
    to_medoids_.bottomRows(padded - size()).setZero();
    for (auto* list : {&nearest_, &second_}) list->resize(padded);
    standings_.resize(padded);
    results_.resize(range.count());
    newest_ = 0;
    built_.clear();
    medoids_.clear();
  }

  /// Medoids stay in the members' order, which is the order in which ties are settled.
  void insert(int position, int cluster, int column) {
    newest_ = cluster;
    const double* from = distances_->col(members_[position]).data();
    double* to = to_medoids_.col(column).data();
    for (const int member : members_) *to++ = from[member];
    medoids_.insert(std::ranges::upper_bound(medoids_, position, {}, &Medoid::position), {position, cluster, column});
  }

  void find_nearest_medoids() {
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
          const auto distance = simd::load<Doubles>(columns + medoid.column * rows + first + 2 * h);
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

  /// Assigns the members to the current medoids, and prepares to screen every move from there.
  void survey(SwapScreen& screen, const SwapScreen& before) {
    find_nearest_medoids();
    screen.prepare({members_, std::span(standings_).first(size()), clusters(), newest_}, before);
    awaited_ = &screen;
  }

  /// The members, other than medoids, whose exact cost could be the lowest. A medoid's cost is that of no move.
  const Indices& shortlist(std::span<int> costs) {
    constexpr int never = std::numeric_limits<int>::max();
    int least = never;
    for (const int member : members_) least = std::min(least, costs[member]);
    for (const Medoid medoid : medoids_) costs[members_[medoid.position]] = never;
    const int limit = least + size() + 1;
    const int* cost = costs.data();
    shortlist_.clear();
    for (int position = 0; const int member : members_) {
      if (cost[member] <= limit) shortlist_.push_back(position);
      ++position;
    }
    return shortlist_;
  }

  /// The total if this member were added as a medoid. Fills `losses_` with the extra cost of then removing each medoid.
  double score_exactly(int position) {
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

  int best_addition() {
    const Indices& candidates = shortlist(building_.added());
    int best = candidates.front();
    if (candidates.size() == 1) return best;
    double lowest = std::numeric_limits<double>::infinity();
    for (const int candidate : candidates) {
      const double total = score_exactly(candidate);
      if (total <= lowest * (1 + tie)) best = candidate;
      lowest = std::min(lowest, total);
    }
    return best;
  }

  [[nodiscard]] double current_total() const { return Eigen::Map<const Vector>(nearest_.data(), size()).sum(); }

  bool make_best_swap(SwapScreen& screen) {
    double lowest = current_total();
    int incoming = -1;
    std::size_t outgoing = 0;
    for (const int candidate : shortlist(screen.swapped())) {
      const double total = score_exactly(candidate);
      for (std::size_t c = 0; c < medoids_.size(); ++c) {
        const double swapped = total + losses_[medoids_[c].cluster];
        if (swapped >= lowest * (1 - tie)) continue;
        lowest = swapped;
        incoming = candidate;
        outgoing = c;
      }
    }
    if (incoming < 0) return false;
    const int cluster = medoids_[outgoing].cluster;
    medoids_.erase(medoids_.begin() + static_cast<std::ptrdiff_t>(outgoing));
    insert(incoming, cluster, static_cast<int>(to_medoids_.cols()) / 2 + cluster);
    return true;
  }

  void record(Clustering& clustering) {
    ranks_.resize(medoids_.size());
    for (int rank = 0; const Medoid medoid : medoids_) ranks_[medoid.cluster] = rank++;
    clustering.labels.resize(size());
    std::ranges::transform(std::span(standings_).first(size()), clustering.labels.begin(),
                           [ranks = ranks_.data()](SwapScreen::Standing standing) { return ranks[standing.cluster]; });
    // A medoid that duplicates another still heads its own cluster.
    for (const Medoid medoid : medoids_) clustering.labels[medoid.position] = ranks_[medoid.cluster];
    clustering.objective = current_total();
  }

  const Matrix* distances_;
  const RoundedDistances* rounded_;
  SwapScreen building_;
  SwapScreen swapping_;
  SwapScreen* awaited_ = nullptr;
  Members members_;
  KRange range_{};
  int addition_ = 0;  ///< The member that BUILD adds next.
  std::vector<Medoid> built_;
  std::vector<Medoid> medoids_;
  Matrix to_medoids_;
  std::vector<double> nearest_;
  std::vector<double> second_;
  std::vector<SwapScreen::Standing> standings_;
  int newest_ = 0;
  Indices ranks_;
  Indices shortlist_;
  std::vector<double> losses_;
  std::vector<Clustering> results_;
};

class Pam {
 public:
  explicit Pam(const Space& space)
      : distances_(&space.distances), rounded_(std::make_shared<RoundedDistances>(space.distances)) {}

  std::span<const Clustering> operator()(Members members, KRange range, Random& /*unused*/) {
    return run_together(std::span(&members, 1), range).front().results();
  }

  void operator()(std::span<const Indices> subsets, KRange range, const TakeClusterings& take) {
    const std::vector<Members> lists(subsets.begin(), subsets.end());
    for (int at = 0; const PamRun& run : run_together(lists, range)) take(at++, run.results());
  }

 private:
  std::span<const PamRun> run_together(std::span<const Members> subsets, KRange range) {
    while (runs_.size() < subsets.size()) runs_.emplace_back(*distances_, *rounded_);
    const auto runs = std::span(runs_).first(subsets.size());
    for (std::size_t at = 0; at < runs.size(); ++at) runs[at].start(subsets[at], range);
    for (;;) {
      awaited_.clear();
      for (const PamRun& run : runs) {
        if (run.awaited() != nullptr) awaited_.push_back(run.awaited());
      }
      if (awaited_.empty()) return runs;
      SwapScreen::score(awaited_);
      for (PamRun& run : runs) {
        if (run.awaited() != nullptr) run.resume();
      }
    }
  }

  const Matrix* distances_;
  std::shared_ptr<const RoundedDistances> rounded_;
  std::vector<PamRun> runs_;
  std::vector<SwapScreen*> awaited_;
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
