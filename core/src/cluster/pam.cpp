// Partitioning around medoids (Kaufman and Rousseeuw 1990): greedy BUILD, then the best SWAP until none helps.
// Ties fall as in R's cluster::pam. One BUILD serves every K.

#include <algorithm>
#include <limits>
#include <memory>
#include <numeric>

#include "cluster/joining.hpp"
#include "cluster/swap_screen.hpp"
#include "holdfast/checkpoint.hpp"

namespace holdfast {
namespace {

using simd::Doubles;
using simd::Ints;

/// Totals closer than this share are tied: they differ only by the order of their sums.
constexpr double tie = 1e-13;

class Pam {
 public:
  explicit Pam(const Space& space)
      : distances_(&space.distances),
        screen_(std::make_shared<SwapScreen>(space.distances)),
        added_(screen_->padded_size()),
        swapped_(screen_->padded_size()) {}

  std::span<const Clustering> operator()(Members members, KRange range, Random& /*unused*/) {
    reset(members, range);
    survey();
    for (int k = 1, next = best_addition(); k <= range.most; ++k) {
      medoids_ = built_;
      insert(next, k - 1);
      built_ = medoids_;
      survey();
      if (k < range.most) next = best_addition();
      if (k < range.least) continue;
      // SWAP's medoids get columns of their own, so that BUILD can go on from where it was.
      while (k > 1 && make_best_swap()) survey();
      record(results_[k - range.least]);
    }
    return results_;
  }

 private:
  struct Medoid {
    int position;  ///< Among the members.
    int column;    ///< Of `to_medoids_`.
  };

  [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }

  void reset(Members members, KRange range) {
    members_ = members;
    const int padded = (size() + 3) / 4 * 4;
    to_medoids_.resize(padded, 2 * range.most);
    to_medoids_.bottomRows(padded - size()).setZero();
    for (auto* list : {&nearest_, &second_}) list->resize(padded);
    for (auto* list : {&cluster_, &rounded_}) list->resize(padded);
    terms_.resize(size());
    results_.resize(range.count());
    built_.clear();
    medoids_.clear();
  }

  /// Medoids stay in the members' order, which is the order in which ties are settled.
  void insert(int position, int column) {
    const double* from = distances_->col(members_[position]).data();
    double* to = to_medoids_.col(column).data();
    for (const int member : members_) *to++ = from[member];
    medoids_.insert(std::ranges::upper_bound(medoids_, position, {}, &Medoid::position), {position, column});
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
      Ints cluster{};
      for (const Medoid medoid : medoids_) {
        for (int h = 0; h < 2; ++h) {
          const auto distance = simd::load<Doubles>(columns + medoid.column * rows + first + 2 * h);
          pairs[h].cluster = simd::max(pairs[h].cluster, std::bit_cast<Ints>(distance < pairs[h].nearest) & cluster);
          pairs[h].second = simd::min(pairs[h].second, simd::max(pairs[h].nearest, distance));
          pairs[h].nearest = simd::min(pairs[h].nearest, distance);
        }
        cluster += Ints{1, 0, 1, 0};
      }
      for (int h = 0; h < 2; ++h) {
        simd::store(&nearest_[first + 2 * h], pairs[h].nearest);
        simd::store(&second_[first + 2 * h], pairs[h].second);
        simd::store(&cluster_[first + 2 * h], pairs[h].cluster);
        simd::store(&rounded_[first + 2 * h], screen_->round(pairs[h].nearest) | screen_->round(pairs[h].second) << 16);
      }
    }
  }

  /// Assigns the members to the current medoids, and screens every move from there.
  void survey() {
    find_nearest_medoids();
    const int count = size();
    ends_.assign(std::max<std::size_t>(medoids_.size(), 1), 0);
    int* ends = ends_.data();
    const std::int64_t* cluster = cluster_.data();
    const std::int64_t* rounded = rounded_.data();
    const int* members = members_.data();
    SwapScreen::Term* terms = terms_.data();
    for (int i = 0; i < count; ++i) ++ends[cluster[i]];
    std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), 0);
    int total = 0;
    for (int i = 0; i < count; ++i) {
      const auto nearest = static_cast<std::int16_t>(rounded[i]);
      terms[ends[cluster[i]]++] = {members[i], nearest, static_cast<std::int16_t>(rounded[i] >> 16)};
      total += nearest;
    }
    rounded_total_ = total;
    screen_->score(terms_, ends_, added_, swapped_);
    checkpoint(0.25 * count * screen_->padded_size());
  }

  /// The members, other than medoids, whose exact cost could be the lowest and below `bound`.
  const Indices& shortlist(std::vector<int>& costs, int bound) {
    constexpr int never = std::numeric_limits<int>::max();
    for (const Medoid medoid : medoids_) costs[members_[medoid.position]] = never;
    for (const int member : members_) bound = std::min(bound, costs[member]);
    const int limit = bound + size() + 1;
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
    losses_.assign(ends_.size(), 0);
    double* losses = losses_.data();
    double total = 0;
    for (int i = 0, count = size(); i < count; ++i) {
      const Doubles costs = simd::min(Doubles{nearest_[i], second_[i]}, Doubles{} + to_candidate[members_[i]]);
      total += costs[0];
      losses[cluster_[i]] += costs[1] - costs[0];
    }
    return total;
  }

  int best_addition() {
    const Indices& candidates = shortlist(added_, rounded_total_);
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

  bool make_best_swap() {
    double lowest = current_total();
    int incoming = -1;
    std::size_t outgoing = 0;
    for (const int candidate : shortlist(swapped_, rounded_total_)) {
      const double total = score_exactly(candidate);
      for (std::size_t c = 0; c < medoids_.size(); ++c) {
        if (total + losses_[c] >= lowest * (1 - tie)) continue;
        lowest = total + losses_[c];
        incoming = candidate;
        outgoing = c;
      }
    }
    if (incoming < 0) return false;
    const int half = static_cast<int>(to_medoids_.cols()) / 2;
    const int column = half + medoids_[outgoing].column % half;
    medoids_.erase(medoids_.begin() + static_cast<std::ptrdiff_t>(outgoing));
    insert(incoming, column);
    return true;
  }

  void record(Clustering& clustering) const {
    clustering.labels.assign(cluster_.begin(), cluster_.begin() + size());
    // A medoid that duplicates another still heads its own cluster.
    for (int c = 0; const Medoid medoid : medoids_) clustering.labels[medoid.position] = c++;
    clustering.objective = current_total();
  }

  const Matrix* distances_;
  std::shared_ptr<const SwapScreen> screen_;
  Members members_;
  std::vector<Medoid> built_;
  std::vector<Medoid> medoids_;
  Matrix to_medoids_;
  std::vector<double> nearest_;
  std::vector<double> second_;
  std::vector<std::int64_t> cluster_;
  std::vector<std::int64_t> rounded_;  ///< The nearest distance in the low 16 bits, and the second above them.
  int rounded_total_ = 0;
  std::vector<SwapScreen::Term> terms_;
  std::vector<int> ends_;
  std::vector<int> added_;
  std::vector<int> swapped_;
  Indices shortlist_;
  std::vector<double> losses_;
  std::vector<Clustering> results_;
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
          .bytes_a_pair = 2};
}

}  // namespace holdfast
