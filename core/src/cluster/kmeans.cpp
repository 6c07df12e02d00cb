#include "cluster/kmeans.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cluster/hartigan.hpp"
#include "cluster/joining.hpp"
#include "cluster/scaled_squares.hpp"
#include "support/panels.hpp"
#include "support/prefetch.hpp"
#include "support/simd.hpp"

namespace holdfast {
namespace {

using simd::Floats;

/// Clusters known by their means: a move is cheap, and looking at a sample costs k × features.
class ByCoordinates {
 public:
  using Distances = Eigen::ArrayXd;

  explicit ByCoordinates(const Matrix& points) : all_points_(&points) {}

  void choose(Members members) {
    points_ = (*all_points_)(members, Eigen::placeholders::all);
    points_.rowwise() -= points_.colwise().mean().eval();
    samples_ = points_.transpose();
    scale_ = 1 / std::max(points_.cwiseAbs().maxCoeff(), 1e-150);
    rough_points_ = Panels<float>(scale_ * points_);
    rough_norms_.setZero(padded_to_blocks(points_.rows()));
    rough_norms_.head(points_.rows()) = (scale_ * samples_).colwise().squaredNorm().cast<float>();
  }

  const Distances& squared_distances_from(int sample) {
    from_sample_.setZero(points_.rows());
    for (Index j = 0; j < points_.cols(); ++j) from_sample_ += (points_.col(j).array() - points_(sample, j)).square();
    return from_sample_;
  }

  void start(const Labels& labels, const Vector& sizes) {
    means_.setZero(samples_.rows(), sizes.size());
    for (Index i = 0; i < samples_.cols(); ++i) means_.col(labels[i]) += samples_.col(i);
    means_.array().rowwise() /= sizes.array().transpose();
    rough_means_.resize(means_.rows() + 1, means_.cols());
    for (int c = 0; c < means_.cols(); ++c) round_mean(c);
  }

  [[nodiscard]] double to_mean(int sample, int cluster) const {
    return (means_.col(cluster) - samples_.col(sample)).squaredNorm();
  }

  /// With many features, several sums side by side keep each addition from waiting for the last.
  template <int Sums = 1>
  [[nodiscard]] Block roughly_to_mean(int first, int cluster) const {
    const float* mean = rough_means_.col(cluster).data();
    const float* values = rough_points_.start_of(first);
    std::array<Block, Sums> sums{load_block(rough_norms_.data() + first)};
    for (Floats& sum : sums[0]) sum += *mean;
    for (const float* const last = mean + means_.rows(); mean != last;) {
      for (int s = 0; s < Sums && (s == 0 || mean != last); ++s, values += block_size) {
        ++mean;
        for (int h = 0; h < std::ssize(sums[s]); ++h) sums[s][h] += simd::load<Floats>(values + 4 * h) * *mean;
      }
    }
    for (int s = 1; s < Sums; ++s) sums[0] = {sums[0][0] + sums[s][0], sums[0][1] + sums[s][1]};
    return sums[0];
  }

  [[nodiscard]] Block rounding_error(int first) const {
    Block errors = load_block(rough_norms_.data() + first);
    for (Floats& error : errors) error = error * (1e-6F * static_cast<float>(means_.rows() + 4)) + 1e-30F;
    return errors;
  }

  /// `sizes` are those after the move.
  void move(int sample, int from, int to, const Vector& sizes) {
    const double* point = samples_.col(sample).data();
    for (const auto& [cluster, step] : {std::pair{from, -1 / sizes[from]}, {to, 1 / sizes[to]}}) {
      double* mean = means_.col(cluster).data();
      for (Index j = 0, features = means_.rows(); j < features; ++j) mean[j] += (point[j] - mean[j]) * step;
      round_mean(cluster);
    }
  }

  [[nodiscard]] static double unit() { return 1; }

 private:
  void round_mean(int cluster) {
    const double* mean = means_.col(cluster).data();
    float* rough = rough_means_.col(cluster).data();
    const double factor = -2 * scale_;
    for (Index j = 0, features = means_.rows(); j < features; ++j) rough[j + 1] = static_cast<float>(factor * mean[j]);
    rough[0] = static_cast<float>((scale_ * means_.col(cluster)).squaredNorm());
  }

  const Matrix* all_points_;
  Matrix points_;
  Matrix samples_;
  Matrix means_;
  Distances from_sample_;
  double scale_ = 1;  ///< Of the rough values, so that none overflows.
  Panels<float> rough_points_;
  static_assert(Panels<float>::height == block_size);
  Eigen::VectorXf rough_norms_;
  Eigen::MatrixXf rough_means_;  ///< Each mean's squared length, and then minus twice the mean.
};

/// The same with a memory for rough distances. A move changes two means, and late in a run most stand still for whole
/// passes. With few features, measuring again is faster.
class ByManyCoordinates : private ByCoordinates {
 public:
  static constexpr Index fewest_features = 20;

  using ByCoordinates::ByCoordinates;
  using ByCoordinates::choose;
  using ByCoordinates::Distances;
  using ByCoordinates::rounding_error;
  using ByCoordinates::squared_distances_from;
  using ByCoordinates::to_mean;
  using ByCoordinates::unit;

  void start(const Labels& labels, const Vector& sizes) {
    ByCoordinates::start(labels, sizes);
    versions_.assign(sizes.size(), 1);
    known_.assign(labels.size() / block_size * versions_.size(), {});
  }

  [[nodiscard]] Block roughly_to_mean(int first, int cluster) {
    Known& known = known_[first / block_size * versions_.size() + cluster];
    if (known.version != versions_[cluster]) {
      known = {ByCoordinates::roughly_to_mean<2>(first, cluster), versions_[cluster]};
    }
    return known.distances;
  }

  void move(int sample, int from, int to, const Vector& sizes) {
    ByCoordinates::move(sample, from, to, sizes);
    ++versions_[from];
    ++versions_[to];
  }

 private:
  struct Known {
    Block distances{};
    int version = 0;
  };

  Indices versions_;          ///< Of each mean.
  std::vector<Known> known_;  ///< By block, and then by cluster.
};

/// Clusters known by each sample's summed squared distance to them: looking at a sample costs k whatever the number of
/// features, and a move costs n. Single precision doubles the speed, and a choice needs no more.
class ByDistances {
 public:
  using Distances = Eigen::ArrayXf;

  explicit ByDistances(const Space& space) : source_(space) {}

  void choose(Members members) { source_.gather(members, squares_, padded_to_blocks(std::ssize(members))); }

  [[nodiscard]] auto squared_distances_from(int sample) const {
    return squares_.col(sample).head(squares_.cols()).array();
  }

  void start(const Labels& labels, const Vector& sizes) {
    const Index count = squares_.cols();
    sums_.setZero(squares_.rows(), sizes.size());
    within_.setZero(sizes.size());
    sum_by_cluster(labels);
    for (Index i = 0; i < count; ++i) within_[labels[i]] += 0.5 * sums_(i, labels[i]);
    inverse_sizes_ = sizes.cwiseInverse();
    spreads_ = within_.cwiseProduct(inverse_sizes_.cwiseAbs2());
    largest_spread_ = spreads_.cwiseAbs().maxCoeff();
  }

  [[nodiscard]] double to_mean(int sample, int cluster) const {
    return sums_(sample, cluster) * inverse_sizes_[cluster] - spreads_[cluster];
  }

  [[nodiscard]] Block roughly_to_mean(int first, int cluster) const {
    Block sums = load_block(&sums_(first, cluster));
    for (Floats& sum : sums)
      sum = sum * static_cast<float>(inverse_sizes_[cluster]) - static_cast<float>(spreads_[cluster]);
    return sums;
  }

  [[nodiscard]] Block rounding_error(int /*first*/) const {
    Block errors;
    errors.fill(Floats{} + static_cast<float>(1e-6 * largest_spread_ + 1e-30));
    return errors;
  }

  void move(int sample, int from, int to, const Vector& sizes) {
    within_[from] -= sums_(sample, from);
    within_[to] += sums_(sample, to);
    const float* squares = squares_.col(sample).data();
    if (outgrows_cache<float>(squares_.size())) prefetch(squares, squares_.rows());
    float* const losing = sums_.col(from).data();
    float* const gaining = sums_.col(to).data();
    for (Index first = 0, rows = sums_.rows(); first < rows; first += block_size) {
      for (Index at = first; const Floats part : load_block(squares + first)) {
        simd::store(losing + at, simd::load<Floats>(losing + at) - part);
        simd::store(gaining + at, simd::load<Floats>(gaining + at) + part);
        at += 4;
      }
    }
    for (const int c : {from, to}) {
      inverse_sizes_[c] = 1 / sizes[c];
      spreads_[c] = within_[c] * inverse_sizes_[c] * inverse_sizes_[c];
      largest_spread_ = std::max(largest_spread_, std::abs(spreads_[c]));
    }
  }

  [[nodiscard]] double unit() const { return source_.unit(); }

 private:
  /// Four columns at a time save most of the stores.
  void sum_by_cluster(const Labels& labels) {
    constexpr int batch = 4;
    waiting_.resize(batch, sums_.cols());
    counts_.assign(sums_.cols(), 0);
    for (int i = 0; i < squares_.cols(); ++i) {
      const int c = labels[i];
      waiting_(counts_[c], c) = i;
      if (++counts_[c] < batch) continue;
      counts_[c] = 0;
      const auto column = [&](int at) { return squares_.col(waiting_(at, c)); };
      sums_.col(c) = sums_.col(c) + column(0) + column(1) + column(2) + column(3);
    }
    for (int c = 0; c < sums_.cols(); ++c) {
      for (const int i : waiting_.col(c).head(counts_[c])) sums_.col(c) += squares_.col(i);
    }
  }

  ScaledSquares source_;
  Eigen::MatrixXi waiting_;
  Indices counts_;
  Eigen::MatrixXf squares_;
  Eigen::MatrixXf sums_;
  Vector within_;  ///< Each cluster's sum over its pairs.
  Vector inverse_sizes_;
  Vector spreads_;  ///< Each cluster's mean squared distance to its mean.
  double largest_spread_ = 0;
};

}  // namespace

Clusterer make_kmeans(const Matrix& points, int starts) {
  if (points.cols() < ByManyCoordinates::fewest_features) return Hartigan(ByCoordinates(points), starts);
  return Hartigan(ByManyCoordinates(points), starts);
}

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
