// A truncation set must hold exactly those values of the statistic at which clustering again decides the same.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "cluster/linkage.hpp"
#include "cluster/partition.hpp"
#include "fixtures.hpp"
#include "scenarios.hpp"
#include "support/linalg.hpp"

namespace holdfast::selective {
namespace {

/// Everything that a test conditions on, for some points.
using Decisions = std::function<std::vector<Labels>(const Matrix&)>;

Decisions tree_decisions(Algorithm linkage, int k) {
  return [=](const Matrix& points) {
    Matrix squares = make_space(points, Distance::euclidean).distances.cwiseAbs2();
    std::vector<Labels> labels(1);
    cut_tree(build_tree(squares, linkage), k, labels[0]);
    return labels;
  };
}

/// Appends each step's labels, and returns the last sum of squares.
double plain_lloyd(const Matrix& points, const Indices& start, std::vector<Labels>& steps) {
  Matrix centres = points(start, Eigen::placeholders::all);
  for (Labels previous;; previous = steps.back()) {
    Labels& labels = steps.emplace_back(points.rows());
    double total = 0;
    for (Index i = 0; i < points.rows(); ++i) {
      total += (centres.rowwise() - points.row(i)).rowwise().squaredNorm().minCoeff(&labels[i]);
    }
    if (labels == previous) return total;
    for (int c = 0; const Indices& members : clusters_of(labels)) {
      if (!members.empty()) centres.row(c) = points(members, Eigen::placeholders::all).colwise().mean();
      ++c;
    }
  }
}

Decisions lloyd_decisions(const std::vector<Indices>& starts) {
  return [=](const Matrix& points) {
    std::vector<Labels> steps;
    std::vector<std::pair<double, Labels>> ends;
    for (const Indices& start : starts) {
      const double total = plain_lloyd(points, start, steps);
      ends.emplace_back(total, by_first_appearance(steps.back()));
    }
    steps.push_back(std::ranges::min(ends).second);
    return steps;
  };
}

/// A grid, and both sides of every end.
std::vector<double> probes(const Conditioning& given) {
  std::vector<double> values;
  for (int i = -12; i <= 12; ++i) values.push_back(given.statistic + 0.07 * i * std::abs(i) * given.scale);
  for (const OpenRange& range : given.truncation) {
    for (const Maybe end : {range.low, range.high}) {
      for (const double side : {-1e-6, 1e-6}) {
        if (end && std::abs(*end) < 1e3) values.push_back(*end + side);
      }
    }
  }
  return values;
}

/// `step` is the change in the table's difference of means that raises the statistic by one.
void expect_set(const Prepared& prepared, const Vector& speeds, const Vector& step, const Conditioning& given,
                double least, const Decisions& decide) {
  const auto observed = decide(prepared.space.points);
  for (const double value : probes(given)) {
    if (value <= least) continue;
    const bool inside = std::ranges::any_of(given.truncation, [&](const OpenRange& range) {
      return range.low.value_or(-infinity) <= value && value <= range.high.value_or(infinity);
    });
    const Matrix moved = prepared.table + (value - given.statistic) * speeds * step.transpose();
    EXPECT_EQ(decide(prepared.map.apply(moved)) == observed, inside) << "at " << value;
  }
}

void check_table(Algorithm algorithm, int seed) {
  Random random(seed, "reclustering");
  // A branch of the first table has more rivals than fit one run.
  const int samples = seed == 0 ? 130 : 10 + random.below(20);
  const int features = 1 + random.below(seed % 5 == 0 ? 40 : 4);
  const int k = 2 + random.below(3);
  const Matrix table = scenarios::planted(seed % 3, random, samples, features, 3);
  const Prepared prepared = as_it_is(table, seed % 4 == 0 ? Scale::zscore : Scale::none);
  std::vector<Indices> starts(1 + seed % 3);
  for (Indices& start : starts) start = random.subset(samples, k);
  const bool lloyd = algorithm == Algorithm::kmeans;
  const auto event =
      lloyd ? lloyd_event(prepared.space.points, starts, 100) : tree_of(prepared.space.points, algorithm, k);
  const Decisions decide = lloyd ? lloyd_decisions(starts) : tree_decisions(algorithm, k);

  const auto clusters = clusters_of(event->labels());
  const Indices chosen = random.subset(static_cast<int>(clusters.size()), 2);
  Vector contrast = Vector::Zero(samples);
  contrast(clusters[chosen[0]]).setConstant(1.0 / clusters[chosen[0]].size());
  contrast(clusters[chosen[1]]).setConstant(-1.0 / clusters[chosen[1]].size());
  const Vector speeds = contrast / contrast.squaredNorm();

  const bool spherical = seed % 2 == 1;
  const Noise noise(prepared, {.sigma = spherical ? Maybe(1.3) : std::nullopt});
  const Matrix covariance = spherical ? Matrix::Identity(features, features) : row_gram(centred(table).transpose());
  const ClusterPair pair(prepared, *event, noise, chosen[0], chosen[1]);
  const int j = random.below(features);
  expect_set(prepared, speeds, covariance.col(j) / covariance(j, j),
             *pair.test_feature(j, noise.following(j), 0.05).conditioning, -infinity, decide);
  if (const auto whole = pair.test_all_features().conditioning) {
    expect_set(prepared, speeds, table.transpose() * contrast / whole->statistic, *whole, 0, decide);
  }
}

class Truncation : public testing::TestWithParam<Algorithm> {};

TEST_P(Truncation, AgreesWithClusteringAgain) {
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    check_table(GetParam(), seed);
  }
}

using enum Algorithm;
INSTANTIATE_TEST_SUITE_P(Selective, Truncation,
                         testing::Values(kmeans, ward, average, complete, single, centroid, median, mcquitty));

}  // namespace
}  // namespace holdfast::selective
