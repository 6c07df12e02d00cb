#include <gtest/gtest.h>

#include <algorithm>

#include "cluster/linkage.hpp"
#include "support/prefetch.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

using enum Algorithm;

/// Lance and Williams's coefficients, in the order of operations of R's hclust.
double merged_distance(Algorithm linkage, double a, double b, double height, double na, double nb, double n) {
  switch (linkage) {
    case single: return std::min(a, b);
    case complete: return std::max(a, b);
    case mcquitty: return (a + b) / 2;
    case average: return (na * a + nb * b) / (na + nb);
    case centroid: return (na * a + nb * b - na * nb * height / (na + nb)) / (na + nb);
    case ward: return ((na + n) * a + (nb + n) * b - n * height) / (na + nb + n);
    default: return (a + b - height / 2) / 2;
  }
}

/// Looks at every pair before every merge.
Tree textbook_tree(Matrix distances, Algorithm linkage) {
  Indices active = all_indices(distances.rows());
  Vector sizes = Vector::Ones(distances.rows());
  Tree tree;
  while (active.size() > 1) {
    Merge best{active[0], active[1], distances(active[0], active[1])};
    for (const int a : active) {
      for (const int b : active) {
        if (a < b && distances(a, b) < best.height) best = {a, b, distances(a, b)};
      }
    }
    const auto [a, b, height] = tree.emplace_back(best);
    std::erase(active, b);
    for (const int c : active) {
      distances(a, c) = distances(c, a) =
          merged_distance(linkage, distances(a, c), distances(b, c), height, sizes[a], sizes[b], sizes[c]);
    }
    sizes[a] += sizes[b];
  }
  return tree;
}

/// Rounding makes many ties and duplicates.
Space random_space(int seed, Random& random) {
  Matrix points = random.normals(3 + random.below(60), seed % 3 == 0 ? 40 : 2);
  if (seed % 2 == 0) points = points.array().round();
  return make_space(points, seed % 4 == 0 ? Distance::manhattan : Distance::euclidean);
}

TEST(Trees, MakeTheTextbooksMergesInItsOrder) {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed, "trees");
    const Space space = random_space(seed, random);
    for (const Algorithm linkage : {ward, average, complete, single, centroid, Algorithm::median, mcquitty}) {
      const Tree expected = textbook_tree(space.distances, linkage);
      const auto same = [](const Merge& one, const Merge& other) {
        return one.kept == other.kept && one.absorbed == other.absorbed && one.height == other.height;
      };
      EXPECT_TRUE(std::ranges::equal(build_tree(space.distances, linkage), expected, same))
          << title_of(linkage) << ", seed " << seed;
    }
  }
}

void expect_textbook_cuts(const Space& space, Algorithm linkage, int most_members, Random& random) {
  const Clusterer clusterer = make_clusterer(space, linkage);
  for (int use = 0; use < 5; ++use) {
    Indices members = random.subset(space.size(), 2 + random.below(most_members - 1));
    if (use == 1) random.shuffle(members);
    Matrix part = space.distances(members, members);
    if (links_squares(linkage)) part = part.cwiseAbs2();
    const Tree tree = textbook_tree(part, linkage);
    const auto count = static_cast<int>(members.size());
    Labels expected;
    for (int k = 1; const Clustering& found : clusterer(members, {1, count}, random)) {
      cut_tree(tree, k, expected);
      ASSERT_EQ(found.labels, expected) << title_of(linkage) << ", K = " << k;
      ASSERT_EQ(found.objective, k < count ? tree[count - k - 1].height : 0) << title_of(linkage) << ", K = " << k;
      ++k;
    }
  }
}

TEST(Trees, OfSubsetsInAnyOrderEqualThoseOfTheirOwnMatrices) {
  for (int seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed, "subsets");
    const Space space = random_space(seed, random);
    for (const Algorithm linkage : {ward, average, centroid})
      expect_textbook_cuts(space, linkage, space.size(), random);
  }
}

TEST(Trees, OfAMatrixTooLargeForTheCacheEqualTheTextbooks) {
  for (const int features : {2, 30}) {
    Random random(features, "large");
    // Rounded points in a plane tie. In many dimensions, a few clusters take in one sample after another.
    const Space space = make_space((2 * random.normals(1030, features)).array().round(), Distance::euclidean);
    ASSERT_TRUE(outgrows_cache<double>(space.distances.size()));
    for (const Algorithm linkage : {ward, average, complete, single, centroid, Algorithm::median, mcquitty}) {
      expect_textbook_cuts(space, linkage, 120, random);
    }
  }
}

}  // namespace
}  // namespace holdfast
