#include "inference/selective/tails.hpp"

#include <gtest/gtest.h>

#include "fixtures.hpp"

namespace holdfast::selective {
namespace {

// The expected values are from R's pchisq and pnorm with log.p = TRUE, and uniroot.

TEST(Tails, KeepTheirDigitsWhereTheDensityUnderflows) {
  EXPECT_NEAR(*truncated_chi_p({{60, infinity}}, 60.5, 5) / 8.46613422828432e-14, 1, 1e-9);
  EXPECT_NEAR(*truncated_chi_p({{100, infinity}}, 100.1, 2000) / 0.00033262443519111, 1, 1e-9);
  EXPECT_NEAR(*truncated_chi_p({{0, 10}}, 9.99, 2000), 0.850604144845852, 1e-9);
  EXPECT_NEAR(*truncated_normal_p({{-infinity, -50}}, -50.5) / 1.21348156939862e-11, 1, 1e-9);
}

TEST(Tails, ASetWithoutProbabilityGivesNothing) { EXPECT_FALSE(truncated_normal_p({}, 1)); }

TEST(Tails, WithoutTruncationTheIntervalIsTheOrdinaryOne) {
  const OpenRange interval = *truncated_normal_interval({{-infinity, infinity}}, 3, 0.05);
  EXPECT_NEAR(*interval.low, 3 - 1.959963985, 1e-7);
  EXPECT_NEAR(*interval.high, 3 + 1.959963985, 1e-7);
}

TEST(Tails, NearAnEdgeTheIntervalReachesAcrossIt) {
  const OpenRange interval = *truncated_normal_interval({{2, infinity}}, 2.5, 0.05);
  EXPECT_NEAR(*interval.low, -4.99449762293998, 1e-7);
  EXPECT_NEAR(*interval.high, 4.30930635175827, 1e-7);
}

TEST(Tails, ATieThatEndsTheSetAtTheStatisticGivesNoTest) {
  // The middle sample is as near to one start as to the other, and would change sides if the first feature differed
  // more.
  const Matrix table{{0.0, 0.0}, {2.0, 1.0}, {1.0, 0.5}, {-3.0, 9.0}, {-2.0, 9.0}};
  const Prepared prepared = as_it_is(table);
  const auto event = lloyd_event(table, {{0, 1}}, 1);
  const Noise noise(prepared, {.sigma = 1});
  const ClusterPair pair(prepared, *event, noise, 0, 1);
  EXPECT_FALSE(pair.test_feature(0, noise.following(0), 0.05).p);
  EXPECT_TRUE(pair.test_feature(1, noise.following(1), 0.05).p);
}

}  // namespace
}  // namespace holdfast::selective
