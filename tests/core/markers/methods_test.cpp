#include <gmock/gmock.h>

#include <limits>

#include "cases.hpp"
#include "holdfast/calibrate.hpp"
#include "inference/markers/compare.hpp"
#include "inference/markers/tally.hpp"
#include "support/linalg.hpp"

namespace holdfast::cases {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;
using enum MarkerMethod;

constexpr std::array every_method{gated, selective, permutation, split, count_split};

MarkersOptions by(MarkerMethod method, int k = 2) {
  return {.pipeline = {.algorithm = Algorithm::ward}, .method = method, .k = k};
}

/// Counts in which the first six of twelve features are four times as high in the odd samples.
Matrix two_groups(int samples = 40, int seed = 1) {
  Random random(seed, "two groups");
  const auto draw = [&](double mean) {
    return marker::draw_counts({Vector::Ones(samples), Vector::Constant(12, mean), Vector::Zero(12)}, random);
  };
  Matrix table = draw(20);
  const Matrix high = draw(80);
  for (Index i = 1; i < samples; i += 2) table.row(i).head(6) = high.row(i).head(6);
  return table;
}

Labels alternating(int samples) {
  Labels labels(samples);
  for (int i = 0; i < samples; ++i) labels[i] = i % 2;
  return labels;
}

std::vector<Maybe> p_values(const MarkersResult& result) {
  std::vector<Maybe> p;
  p.reserve(result.tests.size());
  for (const MarkerTest& test : result.tests) p.push_back(test.p);
  return p;
}

TEST(Markers, EveryMethodFindsClearMarkers) {
  for (const MarkerMethod method : every_method) {
    MarkersOptions options = by(method);
    options.noise.sigma = 9;
    options.counts = CountModel::poisson;
    const MarkersResult result = markers(two_groups(), options, {});
    SCOPED_TRACE(magic_enum::enum_name(method));
    EXPECT_EQ(by_first_appearance(result.labels), alternating(40));
    EXPECT_DOUBLE_EQ(judge(result, 6).power, 1);
    EXPECT_LE(discoveries(result), 7);
    EXPECT_NEAR(std::abs(*result.tests[0].difference), 60, 10);
  }
}

TEST(Markers, ThreadsChangeNothing) {
  for (const MarkerMethod method : every_method) {
    MarkersOptions options = by(method, 3);
    options.permutations = 30;
    EXPECT_EQ(p_values(markers(two_groups(), options, {})), p_values(markers(two_groups(), options, Execution(3))));
  }
}

TEST(Markers, AShutGateLeavesOnlyOrdinaryPValues) {
  Random random(2, "noise");
  const MarkersResult result = markers(weak_factors(random), by(gated), {});
  EXPECT_GT(*result.separation_p, 0.05);
  EXPECT_THAT(p_values(result), testing::Each(std::nullopt));
  EXPECT_EQ(judge(result, 0).any_naive, 1);
}

TEST(Markers, AClusterTooManyIsMerged) {
  const MarkersResult result = markers(two_groups(), by(gated, 3), {});
  EXPECT_EQ(cluster_count(result.clusters), 3);
  EXPECT_EQ(result.labels, alternating(40));
  EXPECT_EQ(result.pairs.size(), 1);
}

TEST(Markers, AnOutlierIsNotTested) {
  Matrix table = two_groups();
  table.row(39).array() += 300;
  const MarkersResult result = markers(table, by(gated, 3), {});
  for (const MarkerTest& test : result.tests) EXPECT_EQ(test.p.has_value(), test.b != 2);
}

TEST(Markers, UnlabelledSamplesAndConstantFeaturesAreLeftOut) {
  Matrix table = two_groups();
  table.col(0).setOnes();
  table(2, 1) = std::numeric_limits<double>::quiet_NaN();
  MarkersOptions options{.labels = alternating(40), .external = true};
  options.labels[0] = -1;
  const MarkersResult result = markers(table, options, {});
  EXPECT_EQ(result.labels, options.labels);
  EXPECT_EQ(result.tests[0].feature, 1);
  EXPECT_EQ(result.tests[0].p, marker::Contrast(options.labels, 0, 1).compare(table.col(1)).p());
}

TEST(Markers, ATestSampleIsAssignedWithoutTheTestedFeature) {
  // Only the first feature holds the groups, so without it the test samples fall at random.
  int rejections = 0;
  for (int index = 0; index < 100; ++index) {
    Random random(1, "one feature", index);
    MarkersOptions options = by(split);
    options.pipeline.scale = Scale::none;
    options.test_table = shift_odd_samples(random.normals(100, 20), 1, 14);
    const MarkersResult result = markers(shift_odd_samples(random.normals(40, 20), 1, 14), options, {});
    EXPECT_EQ(result.test_labels, alternating(100));
    EXPECT_LT(*result.tests[0].naive_p, 1e-20);
    rejections += result.tests[0].p.value_or(1) <= 0.05 ? 1 : 0;
  }
  EXPECT_LE(rejections, 11);
}

TEST(Markers, ASplitKeepsEachDonorOnOneSide) {
  const Case donors = with_donors(1, split);
  Random random(1, "donors");
  const Indices held_out = markers(donors.draw(random), donors.options, {}).held_out;
  ASSERT_EQ(held_out.size(), 60);
  for (int at = 0; at < 60; ++at) EXPECT_EQ(held_out[at], held_out[at / 3 * 3] / 3 * 3 + at % 3);
}

TEST(Markers, DonorsAreTheUnitWhetherClustersSortOrDivideThem) {
  for (const bool within : {false, true}) {
    MarkersOptions options = by(gated);
    for (int i = 0; i < 80; ++i) options.donors.push_back(within ? i / 8 : i % 20);
    const MarkersResult result = markers(two_groups(80), options, {});
    EXPECT_EQ(result.within_donors, within);
    EXPECT_DOUBLE_EQ(judge(result, 6).power, 1);
    EXPECT_GT(*result.tests[0].p, 1e6 * *result.tests[0].naive_p);
  }
}

TEST(Markers, APermutationEqualsTheWholePipelineOnAShuffledTable) {
  const Matrix table = Random(1, "table").normals(20, 6);
  for (const Distance distance : {Distance::euclidean, Distance::manhattan, Distance::pearson}) {
    MarkersOptions options = by(permutation);
    options.pipeline = {.top = 5, .scale = Scale::zscore, .distance = distance, .algorithm = Algorithm::ward};
    options.permutations = 9;
    const auto contrast = [&](const Matrix& values, int j) {
      const MarkersResult result =
          markers(values, {.pipeline = options.pipeline, .method = permutation, .permutations = 1}, {});
      const auto size = static_cast<double>(std::ranges::count(result.labels, 0));
      return std::abs(*result.tests[j].difference) * std::sqrt(size * (20 - size));
    };
    for (const MarkerTest& test : markers(table, options, {}).tests) {
      Random random(options.seed, "permutation", test.feature);
      Indices order = all_indices(20);
      double as_extreme = 1;
      for (int draw = 0; draw < 9; ++draw) {
        random.shuffle(order);
        Matrix shuffled = table;
        shuffled.col(test.feature) = table.col(test.feature)(order);
        as_extreme += contrast(shuffled, test.feature) >= contrast(table, test.feature) - 1e-9 ? 1 : 0;
      }
      EXPECT_DOUBLE_EQ(*test.p, as_extreme / 10);
    }
  }
}

TEST(Markers, ThinningGivesUncorrelatedPartsOnlyAtTheRightDispersion) {
  Random random(1, "thinning");
  const Matrix whole = marker::draw_counts({Vector::Ones(20000), Vector{{30.0}}, Vector{{0.4}}}, random);
  EXPECT_NEAR(marker::fit_counts(whole, Transform::none).dispersions[0], 0.4, 0.02);
  const auto correlation = [&](double dispersion) {
    const Matrix kept = marker::thin_counts(whole, Vector{{dispersion}}, 0.3, 1);
    EXPECT_NEAR(kept.mean(), 9, 0.3);
    return centred(kept).normalized().cwiseProduct(centred(whole - kept).normalized()).sum();
  };
  EXPECT_NEAR(correlation(0.4), 0, 0.025);
  EXPECT_GT(correlation(0), 0.7);
}

TEST(Markers, AMethodThatDoesNotFitNamesThoseThatDo) {
  const auto expect_refusal = [](const Matrix& table, const MarkersOptions& options, const char* cause,
                                 const char* remedy) {
    EXPECT_THAT([&] { return markers(table, options, {}); },
                ThrowsMessage<InputError>(AllOf(HasSubstr(cause), HasSubstr(remedy))));
  };
  const Matrix table = two_groups();
  expect_refusal(table, {.method = selective}, "kmeans, ward", ": gated, permutation, split, count-split.");
  expect_refusal(table / 7, by(count_split), "whole numbers", ": gated, selective, permutation, split.");
  expect_refusal(table, {.method = permutation, .labels = alternating(40)}, "no --labels", ": gated.");
  expect_refusal(table, {.pipeline = {.distances = true}}, "no features", "consensus and stability");
  expect_refusal(table, {.labels = Labels(40)}, "there is 1", "other labels");
  expect_refusal(table.topRows(12), by(split), "6 to test", "gated");
  MarkersOptions singular = by(selective);
  singular.noise.covariance = Matrix::Ones(12, 12);
  expect_refusal(table, singular, "positive definite", "leave it out");
}

TEST(Markers, OddTablesGiveAResultOrARefusal) {
  for (int seed = 0; seed < 400; ++seed) {
    Random random(seed, "odd tables");
    const int samples = 1 + random.below(30);
    const Matrix table = (random.normals(samples, 1 + random.below(4)) * (0.4 + seed % 3)).array().round().abs();
    MarkersOptions options = by(every_method.at(seed % 5), 2 + random.below(4));
    options.pipeline.algorithm = magic_enum::enum_value<Algorithm>(random.below(magic_enum::enum_count<Algorithm>()));
    options.permutations = 5;
    for (int i = 0; i < samples && seed % 7 == 0; ++i) options.donors.push_back(random.below(8) - 1);
    for (int i = 0; i < samples && seed % 11 == 0; ++i) options.labels.push_back(random.below(5) - 1);
    try {
      for (const MarkerTest& test : markers(table, options, {}).tests) {
        EXPECT_TRUE(test.p.value_or(0) >= 0 && test.q.value_or(1) <= 1 && std::isfinite(test.difference.value_or(0)));
      }
    } catch (const InputError& refusal) {
      EXPECT_THAT(refusal.what(), testing::EndsWith("."));
    }
  }
}

TEST(Calibrate, IntervalsAreThoseOfRsBinomTest) {
  const ErrorRate some = marker::binomial_rate(0.05, 100);
  EXPECT_NEAR(some.low, 0.01643188, 1e-8);
  EXPECT_NEAR(some.high, 0.11283491, 1e-8);
  EXPECT_NEAR(marker::binomial_rate(0, 100).high, 1 - std::pow(0.025, 0.01), 1e-12);
}

TEST(Calibrate, UniformPValuesLieOnTheDiagonal) {
  std::vector<MarkerTest> tests(1000);
  for (int i = 0; MarkerTest& test : tests) test.p = ++i / 1000.0;
  const Matrix tables = marker::tally(tests, &MarkerTest::p, 0.05).replicate(1, 2);
  const Calibration found = marker::summarise(tables);
  EXPECT_DOUBLE_EQ(found.rejection.rate, 0.05);
  for (const QqPoint& point : found.qq) EXPECT_NEAR(point.observed, point.expected, 0.16);
}

TEST(Calibrate, ShowsThatCorrelationBreaksSplittingButNotTheGate) {
  Random random(1, "table");
  const Matrix table = scenarios::factors(40, 30, random);
  CalibrateOptions options{.markers = by(gated), .methods = {gated, split}, .simulations = 40};
  const CalibrateResult correlated = calibrate(table, options, {});
  EXPECT_GT(correlated.naive.any_discovery.low, 0.85);
  EXPECT_LT(correlated.methods[0].any_discovery.low, 0.05);
  EXPECT_GT(correlated.methods[1].any_discovery.rate, 0.3);
  options.null = CalibrationNull::independent;
  EXPECT_LT(calibrate(table, options, {}).methods[1].any_discovery.low, 0.05);
}

TEST(Calibrate, ThreadsChangeNothing) {
  CalibrateOptions options{
      .markers = by(gated), .methods = {every_method.begin(), every_method.end()}, .simulations = 4};
  options.markers.permutations = 20;
  const CalibrateResult one = calibrate(two_groups(), options, {});
  const CalibrateResult three = calibrate(two_groups(), options, Execution(3));
  for (int at = 0; at < 5; ++at) {
    EXPECT_EQ(one.methods[at].rejection.high, three.methods[at].rejection.high);
    EXPECT_EQ(one.methods[at].qq.back().observed, three.methods[at].qq.back().observed);
  }
}

}  // namespace
}  // namespace holdfast::cases
