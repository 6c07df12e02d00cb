#include "inference/markers/compare.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "cluster/clusterer.hpp"
#include "inference/selective/tails.hpp"

namespace holdfast::marker {
namespace {

Labels by_sign(const Vector& values) {
  Labels labels;
  for (const double value : values) labels.push_back(value > 0 ? 0 : 1);
  return labels;
}

Comparison split_by_sign(const Vector& values) { return Contrast(by_sign(values), 0, 1).compare(values); }

TEST(WorkedValues, AStableSplitHasAHugeOrdinaryT) {
  const Vector values{{-0.9, -0.9, -0.95, -1.0, -1.1, 0.9, 0.9, 0.95, 1.0, 1.1}};
  const Comparison found = split_by_sign(values);
  EXPECT_NEAR(*found.difference, 1.94, 1e-12);
  EXPECT_NEAR(*found.t, 36.66, 0.005);
  Random random(1, "noise");
  const auto clusters_of_values = [&](const Vector& column) {
    return cluster_all(make_space(column, Distance::euclidean), Algorithm::kmeans, 2, 5, random).labels;
  };
  for (int trial = 0; trial < 50; ++trial) {
    const Vector nudged = values + 0.02 * random.normals(10, 1).cwiseSign();
    EXPECT_EQ(clusters_of_values(nudged), by_first_appearance(by_sign(values)));
  }
}

TEST(WorkedValues, AnUnstableSplit) {
  EXPECT_NEAR(*split_by_sign(Vector{{-0.03, -0.01, 0.01, 0.03}}).p(), 0.1056, 5e-5);
}

TEST(WorkedValues, SplittingOneNormalBySignLeavesADifference) {
  EXPECT_NEAR(*split_by_sign(Random(1, "normal").normals(200000, 1)).difference, 1.596, 0.01);
}

TEST(WorkedValues, IndependentLabelsWithAKnownSd) {
  const Labels labels{0, 0, 0, 0, 1, 1, 1, 1};
  const double difference = *Contrast(labels, 1, 0).compare(Vector{{1, 2, 2, 3, 3, 4, 4, 5}}).difference;
  const selective::Segments anything{{-selective::infinity, selective::infinity}};
  EXPECT_NEAR(*selective::truncated_normal_p(anything, difference / std::sqrt(0.5)), 0.00468, 5e-6);
}

// The p-values below are R's t.test.

TEST(Compare, IsWelchsTestAndSkipsGaps) {
  const double gap = std::numeric_limits<double>::quiet_NaN();
  const Vector values{{1.2, 3.4, 2.2, 5.1, 4.4, gap, 2.0, 4.9, 2.1, 7.7, 5.0, 9}};
  const Labels labels{0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1};
  EXPECT_NEAR(*Contrast(labels, 0, 1).compare(values).p(), 0.210159126588002, 1e-12);
}

TEST(Compare, DonorsWithinGroupsAreAveraged) {
  const Vector values{{1.0, 1.4, 3.4, 2.2, 5.1, 4.4, 2.0, 4.9, 2.1, 7.7, 5.0, 8, 10}};
  const Labels labels{0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1};
  const Labels donors{0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10};
  EXPECT_NEAR(*Contrast(labels, 0, 1, donors).compare(values).p(), 0.210159126588002, 1e-12);
}

TEST(Compare, DonorsInBothGroupsArePaired) {
  const Vector values{{1.2, 3.4, 2.2, 5.1, 4.4, 2.0, 4.9, 2.1, 7.7, 5.0}};
  const Labels labels{0, 0, 0, 0, 0, 1, 1, 1, 1, 1};
  const Labels donors{0, 1, 2, 3, 4, 0, 1, 2, 3, 4};
  EXPECT_NEAR(*Contrast(labels, 0, 1, donors).compare(values).p(), 0.0776521395346241, 1e-12);
}

TEST(Compare, MakesNoTestWithoutVariation) {
  const Labels labels{0, 0, 0, 1, 1, 1};
  const Comparison found = Contrast(labels, 0, 1).compare(Vector{{0.1, 0.1, 0.1, 5, 5, 5}});
  EXPECT_DOUBLE_EQ(*found.difference, -4.9);
  EXPECT_FALSE(found.p());
}

TEST(Compare, QValuesCountOnlyTheTestsThatWereMade) {
  const std::vector<MarkerTest> tests{{.p = 0.04}, {}, {.p = 0.01}};
  EXPECT_EQ(q_values(tests, &MarkerTest::p), (std::vector<Maybe>{0.04, std::nullopt, 0.02}));
}

}  // namespace
}  // namespace holdfast::marker
