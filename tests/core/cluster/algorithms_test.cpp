#include <gtest/gtest.h>

#include <algorithm>
#include <magic_enum/magic_enum.hpp>
#include <numbers>

#include "cluster/assign.hpp"
#include "cluster/kmeans.hpp"
#include "cluster/partition.hpp"
#include "reference.hpp"
#include "scenarios.hpp"
#include "support/linalg.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

Labels labels_of(const Space& space, Algorithm algorithm, int k) {
  Random random(1, "test");
  return cluster_all(space, algorithm, k, 10, random).labels;
}

Labels in_turn(int samples, int groups) {
  Labels labels(samples);
  for (int i = 0; i < samples; ++i) labels[i] = i % groups;
  return labels;
}

TEST(Algorithms, MatchRWithAndWithoutTiedDistances) {
  const reference::Json answers = reference::read_json("tests/reference/consensus/algorithms.json");
  for (const std::string table : {"golub", "penguins"}) {
    const Space space = make_space(reference::read_matrix("examples/data/" + table + ".csv"), Distance::euclidean);
    for (const auto& [name, by_k] : answers[table].items()) {
      for (int k = 2; k <= 8; ++k) {
        EXPECT_EQ(labels_of(space, *magic_enum::enum_cast<Algorithm>(name), k), by_k[k - 2].get<Labels>())
            << table << ' ' << name << " K = " << k;
      }
    }
  }
}

TEST(Algorithms, AllRecoverClearGroups) {
  for (const auto& [samples, features] : {std::pair{30, 40}, {150, 6}}) {
    Random random(samples, "groups");
    const Space space = make_space(scenarios::planted(12, random, samples, features, 3), Distance::euclidean);
    for (const auto& [algorithm, name] : magic_enum::enum_entries<Algorithm>()) {
      EXPECT_EQ(labels_of(space, algorithm, 3), in_turn(samples, 3)) << name;
    }
  }
}

TEST(Algorithms, AllCopeWithDuplicatesAndEveryK) {
  for (const Matrix& points : {Matrix{{0}, {0}, {0}, {1}, {1}, {5}}, Matrix(Matrix::Zero(6, 1))}) {
    const Space space = make_space(points, Distance::euclidean);
    for (const auto& [algorithm, name] : magic_enum::enum_entries<Algorithm>()) {
      for (int k = 1; k <= 6; ++k) {
        // A mixture may leave a component empty.
        const int found = cluster_count(labels_of(space, algorithm, k));
        EXPECT_TRUE(found == k || (algorithm == Algorithm::mixture && found < k)) << name << " K = " << k;
      }
    }
  }
}

double medoid_cost(const Matrix& distances, const Indices& medoids) {
  return distances(Eigen::placeholders::all, medoids).rowwise().minCoeff().sum();
}

/// PAM as the book defines it, trying every move in full.
double textbook_pam(const Matrix& distances, int k) {
  const auto best_at = [&](Indices medoids, std::size_t slot) {
    medoids[slot] = std::ranges::min(all_indices(distances.rows()), {}, [&](int candidate) {
      medoids[slot] = candidate;
      return medoid_cost(distances, medoids);
    });
    return medoids;
  };
  Indices medoids;
  while (std::ssize(medoids) < k) {
    medoids.push_back(0);
    medoids = best_at(medoids, medoids.size() - 1);
  }
  for (Indices before; before != medoids;) {
    before = medoids;
    for (std::size_t slot = 0; slot < before.size(); ++slot) {
      const Indices swapped = best_at(before, slot);
      if (medoid_cost(distances, swapped) < medoid_cost(distances, medoids) - 1e-9) medoids = swapped;
    }
  }
  return medoid_cost(distances, medoids);
}

TEST(Pam, EqualsTheTextbookOnSubsetsEvenWhereRoundingHidesEverything) {
  for (int seed = 0; seed < 24; ++seed) {
    Random random(seed, "pam");
    Matrix points = random.normals(70, seed % 2 == 0 ? 3 : 200);
    // An outlier squeezes all other distances into one rounded unit.
    if (seed % 3 == 0) points.row(5) *= 1e5;
    const Space space = make_space(points, Distance::euclidean);
    Indices members = random.subset(70, 45 + random.below(25));
    random.shuffle(members);
    const Clusterer pam = make_clusterer(space, Algorithm::pam);
    for (int k = 2; const Clustering& found : pam(members, {2, 4}, random)) {
      EXPECT_NEAR(found.objective, textbook_pam(space.distances(members, members), k++), 1e-7) << seed;
    }
  }
}

TEST(Pam, EqualsTheTextbookWhereItsSumsAreUpdated) {
  for (const int features : {2, 30}) {
    Random random(features, "updates");
    const Space space = make_space(random.normals(170, features), Distance::euclidean);
    const Clusterer pam = make_clusterer(space, Algorithm::pam);
    for (const int size : {160, 150}) {
      const Indices members = random.subset(170, size);
      for (int k = 4; const Clustering& found : pam(members, {4, 7}, random)) {
        EXPECT_NEAR(found.objective, textbook_pam(space.distances(members, members), k++), 1e-7) << features;
      }
    }
  }
}

TEST(Pam, InBatchesOnStripesEqualsItselfOnEachSubsetsOwnMatrixWithThreads) {
  Random random(1, "batches");
  const Space space = make_space(random.normals(900, 3), Distance::euclidean);
  std::vector<Indices> subsets;
  for (const int size : {200, 12, 160, 40, 230, 90, 151}) subsets.push_back(random.subset(space.size(), size));
  for (const int threads : {1, 3}) {
    std::vector<std::vector<Clustering>> found(subsets.size());
    cluster_subsets(
        space, Algorithm::pam, 1, subsets, {2, 7}, [](int) { return Random(1, "unused"); },
        [&](int index, auto clusterings) { found[index].assign(clusterings.begin(), clusterings.end()); },
        Execution(threads));
    for (int index = 0; const Indices& members : subsets) {
      const Space own = space_of_distances(space.distances(members, members));
      ASSERT_EQ(found[index].size(), 6U);
      for (int k = 2; const Clustering& clustering : found[index++]) {
        EXPECT_EQ(by_first_appearance(clustering.labels), labels_of(own, Algorithm::pam, k++));
      }
    }
  }
}

TEST(DistanceSums, OfSeveralClusteringsEqualPlainSums) {
  for (const int samples : {5, 16, 37}) {
    Random random(samples, "sums");
    const Space space = make_space(random.normals(samples, 4), Distance::euclidean);
    const std::vector members{random.subset(samples, samples - 2), all_indices(samples)};
    const std::vector labels{in_turn(samples - 2, 2), in_turn(samples, 3)};
    for (int at = 0; const Matrix& sums : distance_sums(space, members, labels)) {
      Matrix expected = Matrix::Zero(samples, 2 + at);
      for (int i = 0; const int member : members[at]) expected.col(labels[at][i++]) += space.distances.col(member);
      EXPECT_EQ(sums, expected);
      ++at;
    }
  }
}

double within_sum_of_squares(const Space& space, const Indices& members, const Labels& labels) {
  const Matrix points = space.points(members, Eigen::placeholders::all);
  double sum = 0;
  for (const Indices& cluster : clusters_of(labels)) {
    if (!cluster.empty()) sum += centred(points(cluster, Eigen::placeholders::all)).squaredNorm();
  }
  return sum;
}

TEST(KMeans, NoSingleMoveImprovesTheResult) {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed, "kmeans");
    const Space space = make_space(random.normals(50, seed % 2 == 0 ? 2 : 30), Distance::euclidean);
    const Indices members = random.subset(50, 40);
    const Clusterer kmeans = seed < 12 ? make_kmeans(space, 1) : make_kmeans(space.points, 1);
    Clustering found = kmeans(members, {5, 5}, random).front();
    const double exact = within_sum_of_squares(space, members, found.labels);
    EXPECT_TRUE(found.converged);
    EXPECT_NEAR(found.objective, exact, 1e-5 * exact);
    for (int move = 0; move < 40 * 5; ++move) {
      Labels moved = found.labels;
      moved[move / 5] = move % 5;
      EXPECT_GE(within_sum_of_squares(space, members, moved), exact * (1 - 1e-6));
    }
  }
}

TEST(KMeans, SettlesTightClustersFarFromTheOriginOnAnyScale) {
  for (const double scale : {1e-80, 1.0, 1e80}) {
    Random random(1, "tight");
    const Space space = make_space(scale * scenarios::planted(1e5, random, 90, 3, 2), Distance::euclidean);
    const Indices members = all_indices(90);
    const Clusterer kmeans = make_kmeans(space, 1);
    const Labels found = kmeans(members, {5, 5}, random).front().labels;
    const double least = within_sum_of_squares(space, members, found);
    for (int move = 0; move < 90 * 5; ++move) {
      Labels moved = found;
      moved[move / 5] = move % 5;
      EXPECT_GE(within_sum_of_squares(space, members, moved), least * (1 - 1e-6)) << scale;
    }
  }
}

TEST(Spectral, SeparatesRings) {
  Matrix points(200, 2);
  for (int i = 0; i < 200; ++i) {
    const double angle = i * std::numbers::pi / 100;
    points.row(i) = (1 + 3 * (i % 2)) * Eigen::RowVector2d(std::cos(angle), std::sin(angle));
  }
  EXPECT_EQ(labels_of(make_space(points, Distance::euclidean), Algorithm::spectral, 2), in_turn(200, 2));
}

TEST(Mixture, SeparatesGroupsThatDifferOnlyInSpread) {
  Random random(1, "mixture");
  Matrix points = random.normals(120, 8);
  for (int i = 1; i < 120; i += 2) points.row(i) *= 8;
  EXPECT_EQ(labels_of(make_space(points, Distance::euclidean), Algorithm::mixture, 2), in_turn(120, 2));
}

TEST(Partition, AdjustedRandHasItsKnownValues) {
  EXPECT_DOUBLE_EQ(adjusted_rand(contingency(Labels{0, 0, 1, 1}, Labels{0, 0, 1, 2})), 4.0 / 7);
  EXPECT_DOUBLE_EQ(adjusted_rand(contingency(Labels{0, 0, 1, 1}, Labels{0, 1, 0, 1})), -0.5);
  EXPECT_EQ(adjusted_rand(contingency(Labels{0, 1, 2}, Labels{2, 1, 0})), 1);
}

TEST(Partition, MatchingEqualsTheBestPermutation) {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed, "matching");
    Eigen::MatrixXi counts(1 + random.below(5), 1 + random.below(5));
    for (int& count : counts.reshaped()) count = random.below(9);
    const auto matched = [&](const Indices& rows) {
      int sum = 0;
      for (int c = 0; c < counts.cols(); ++c) sum += rows[c] < counts.rows() ? counts(rows[c], c) : 0;
      return sum;
    };
    Indices rows = all_indices(5);
    int best = matched(rows);
    while (std::ranges::next_permutation(rows).found) best = std::max(best, matched(rows));
    EXPECT_EQ(matched(best_matching(counts)), best);
  }
}

}  // namespace
}  // namespace holdfast
