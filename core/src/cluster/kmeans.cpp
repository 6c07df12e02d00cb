// k-means by Hartigan's method: move one sample at a time wherever that lowers the sum of squares. Unlike Lloyd's, it
// does not stall in many dimensions (Slonim et al. 2013). Starts are drawn by k-means++ (Arthur and Vassilvitskii
// 2007).

#include "cluster/kmeans.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "cluster/joining.hpp"
#include "cluster/scaled_squares.hpp"

namespace holdfast {
namespace {

/// Clusters known by their means: a move is cheap, and looking at a sample costs k × features.
class ByCoordinates {
 public:
  using Distances = Eigen::ArrayXd;

  explicit ByCoordinates(const Matrix& points) : all_points_(&points) {}

  void choose(Members members) {
    points_ = (*all_points_)(members, Eigen::placeholders::all);
    points_.rowwise() -= points_.colwise().mean().eval();
    samples_ = points_.transpose();
  }

  const Distances& squared_distances_from(int sample) {
    from_sample_.setZero(points_.rows());
    for (Index j = 0; j < points_.cols(); ++j) from_sample_ += (points_.col(j).array() - points_(sample, j)).square();
    return from_sample_;
  }

  void start(const Labels& labels, const Vector& sizes) {
    means_.setZero((sizes.size() + lanes - 1) / lanes * lanes, samples_.rows());
    for (Index i = 0; i < samples_.cols(); ++i) means_.row(labels[i]) += samples_.col(i).transpose();
    means_.topRows(sizes.size()).array().colwise() /= sizes.array();
  }

  /// Squared distances from a sample to every cluster's mean.
  void measure(int sample, double* out) const {
    using Lanes = Eigen::Array<double, lanes, 1>;
    const double* point = samples_.col(sample).data();
    for (Index first = 0; first < means_.rows(); first += lanes) {
      Lanes sum = Lanes::Zero();
      for (Index j = 0; j < means_.cols(); ++j) sum += (Lanes::Map(&means_(first, j)) - point[j]).square();
      Lanes::Map(out + first) = sum;
    }
  }

  /// `sizes` are those after the move.
  void move(int sample, int from, int to, const Vector& sizes) {
    means_.row(from) += (means_.row(from) - samples_.col(sample).transpose()) / sizes[from];
    means_.row(to) += (samples_.col(sample).transpose() - means_.row(to)) / sizes[to];
  }

  [[nodiscard]] static double unit() { return 1; }

  static constexpr int lanes = 4;

 private:
  const Matrix* all_points_;
  Matrix points_;
  Matrix samples_;
  Matrix means_;
  Distances from_sample_;
};

/// Clusters known by each sample's summed squared distance to them: looking at a sample costs k whatever the number of
/// features, and a move costs n. Single precision doubles the speed, and a choice needs no more.
class ByDistances {
 public:
  using Distances = Eigen::ArrayXf;

  explicit ByDistances(const Space& space) : source_(space) {}

  void choose(Members members) { source_.gather(members, squares_); }

  [[nodiscard]] auto squared_distances_from(int sample) const { return squares_.col(sample).array(); }

  void start(const Labels& labels, const Vector& sizes) {
    sums_.setZero(squares_.rows(), sizes.size());
    within_.setZero(sizes.size());
    for (Index i = 0; i < squares_.cols(); ++i) sums_.col(labels[i]) += squares_.col(i);
    for (Index i = 0; i < squares_.cols(); ++i) within_[labels[i]] += 0.5 * sums_(i, labels[i]);
    inverse_sizes_ = sizes.cwiseInverse();
    spreads_ = within_.cwiseProduct(inverse_sizes_.cwiseAbs2());
  }

  void measure(int sample, double* out) const {
    const float* sum = &sums_(sample, 0);
    const double* inverse_sizes = inverse_sizes_.data();
    const double* spreads = spreads_.data();
    for (Index c = 0, k = sums_.cols(), step = sums_.rows(); c < k; ++c, sum += step)
      out[c] = *sum * inverse_sizes[c] - spreads[c];
  }

  void move(int sample, int from, int to, const Vector& sizes) {
    within_[from] -= sums_(sample, from);
    within_[to] += sums_(sample, to);
    sums_.col(from) -= squares_.col(sample);
    sums_.col(to) += squares_.col(sample);
    for (const int c : {from, to}) {
      inverse_sizes_[c] = 1 / sizes[c];
      spreads_[c] = within_[c] * inverse_sizes_[c] * inverse_sizes_[c];
    }
  }

  [[nodiscard]] double unit() const { return source_.unit(); }

 private:
  ScaledSquares source_;
  Eigen::MatrixXf squares_;
  Eigen::MatrixXf sums_;
  Vector within_;  ///< Each cluster's sum over its pairs.
  Vector inverse_sizes_;
  Vector spreads_;  ///< Each cluster's mean squared distance to its mean.
};

template <class Clusters>
class Hartigan {
 public:
  Hartigan(Clusters clusters, int starts) : clusters_(std::move(clusters)), starts_(starts) {}

  std::span<const Clustering> operator()(Members members, KRange range, Random& random) {
    clusters_.choose(members);
    results_.resize(range.count());
    for (int k = range.least; Clustering& best : results_) {
      for (int start = 0; start < starts_; ++start) {
        seed(static_cast<int>(members.size()), k, random);
        improve(k);
        if (start == 0 || trial_.objective < best.objective) std::swap(best, trial_);
      }
      ++k;
    }
    return results_;
  }

 private:
  using Distances = Clusters::Distances;

  /// A sample that is no seed yet, with a chance proportional to its squared distance from the seeds.
  int draw_seed(Random& random) {
    const int count = static_cast<int>(to_seed_.size());
    double left = random.uniform() * to_seed_.sum();
    int chosen = -1;
    for (int i = 0; i < count && left >= 0; ++i) {
      if (to_seed_[i] > 0) chosen = i;
      left -= to_seed_[i];
    }
    // Only copies of seeds are left.
    while (chosen < 0 || std::ranges::find(seeds_, chosen) != seeds_.end()) ++chosen;
    return chosen;
  }

  void seed(int count, int k, Random& random) {
    trial_.labels.assign(count, 0);
    seeds_.assign(1, random.below(count));
    to_seed_ = clusters_.squared_distances_from(seeds_[0]);
    for (int c = 1; c < k; ++c) {
      seeds_.push_back(draw_seed(random));
      const auto& to_new = clusters_.squared_distances_from(seeds_.back());
      const auto* fresh = to_new.data();
      auto* known = to_seed_.data();
      int* labels = trial_.labels.data();
      for (int i = 0; i < count; ++i) labels[i] = fresh[i] < known[i] ? c : labels[i];
      for (int i = 0; i < count; ++i) known[i] = fresh[i] < known[i] ? fresh[i] : known[i];
      labels[seeds_.back()] = c;
    }
    sizes_.setZero(k);
    for (const int label : trial_.labels) ++sizes_[label];
  }

  /// Moves a sample if that helps. Returns its squared distance to its mean, or nothing if it moved.
  std::optional<double> settle(int sample, int k) {
    // Rounding errors must not move a sample back and forth.
    constexpr double least_gain = 1e-6;
    double* distances = to_means_.data();
    const double* joining = joining_.data();
    clusters_.measure(sample, distances);
    const int from = trial_.labels[sample];
    if (sizes_[from] == 1) return 0;
    const double own = std::exchange(distances[from], std::numeric_limits<double>::infinity());
    double lowest = own * sizes_[from] / (sizes_[from] - 1) * (1 - least_gain);
    int to = from;
    for (int c = 0; c < k; ++c) {
      if (distances[c] * joining[c] >= lowest) continue;
      lowest = distances[c] * joining[c];
      to = c;
    }
    if (to == from || own <= 0) return std::max(own, 0.0);
    --sizes_[from];
    ++sizes_[to];
    for (const int c : {from, to}) joining_[c] = sizes_[c] / (sizes_[c] + 1);
    trial_.labels[sample] = to;
    clusters_.move(sample, from, to, sizes_);
    return std::nullopt;
  }

  void improve(int k) {
    constexpr int most_passes = 300;
    const int count = static_cast<int>(trial_.labels.size());
    clusters_.start(trial_.labels, sizes_);
    joining_ = sizes_.array() / (sizes_.array() + 1);
    to_means_.resize(k + ByCoordinates::lanes);
    // Once every sample in a row has stayed, their distances add up to the objective.
    int stayed = 0;
    double sum = 0;
    for (int pass = 0; pass < most_passes && stayed < count; ++pass) {
      for (int sample = 0; sample < count && stayed < count; ++sample) {
        const std::optional<double> distance = settle(sample, k);
        stayed = distance ? stayed + 1 : 0;
        sum = distance ? sum + *distance : 0;
      }
    }
    trial_.converged = stayed == count;
    if (!trial_.converged) sum = sum_of_squares(count);
    trial_.objective = sum * clusters_.unit();
  }

  double sum_of_squares(int count) {
    double sum = 0;
    for (int sample = 0; sample < count; ++sample) {
      clusters_.measure(sample, to_means_.data());
      sum += to_means_[trial_.labels[sample]];
    }
    return sum;
  }

  Clusters clusters_;
  int starts_;
  Indices seeds_;
  Distances to_seed_;
  Vector sizes_;
  Vector joining_;  ///< What a squared distance to each cluster costs a sample that joins it.
  Vector to_means_;
  Clustering trial_;
  std::vector<Clustering> results_;
};

}  // namespace

Clusterer make_kmeans(const Matrix& points, int starts) { return Hartigan(ByCoordinates(points), starts); }

Clusterer make_kmeans(const Space& space, int starts) {
  const bool has_coordinates = space.distance == Distance::euclidean && space.points.cols() > 0;
  if (has_coordinates && coordinates_are_cheaper(space.size(), space.points.cols()))
    return make_kmeans(space.points, starts);
  return Hartigan(ByDistances(space), starts);
}

Space euclidean_space(Matrix points, Algorithm algorithm) {
  const bool on_coordinates = algorithm == Algorithm::kmeans && coordinates_are_cheaper(points.rows(), points.cols());
  return on_coordinates ? Space{std::move(points), {}} : make_space(std::move(points), Distance::euclidean);
}

template <>
Method describe<Algorithm::kmeans>() {
  return {.title = "k-means",
          .make = [](const Space& space, int starts) { return make_kmeans(space, starts); },
          .joining_costs = each_by_itself(squared_distances_to_mean),
          .bytes_a_pair = 4,
          .starts_at_random = true};
}

}  // namespace holdfast
