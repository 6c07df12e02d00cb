#include "holdfast/sources.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "pipeline/space.hpp"
#include "scenarios.hpp"
#include "sources/comparison.hpp"

namespace holdfast {
namespace {

using enum InstabilitySource;
using testing::ElementsAre;

/// Standard normal noise around `mean(sample, feature)`.
Matrix around(int samples, int features, int seed, const std::function<double(int, int)>& mean) {
  Matrix table = Random(seed, "table").normals(samples, features);
  for (int j = 0; j < features; ++j) {
    for (int i = 0; i < samples; ++i) table(i, j) += mean(i, j);
  }
  return table;
}

/// ±1, for two crossed splits of the samples.
double side(int sample, int split) { return (sample >> split & 1) * 2 - 1; }

Matrix planted(double shift, Index features = 60, int groups = 4, int seed = 1) {
  Random random(seed, "planted");
  return scenarios::planted(shift, random, 12 * groups, features, groups);
}

/// The default levels, with an algorithm and a selection that let all five sources vary.
SourcesOptions all_five(int k, int top) {
  SourcesOptions options;
  options.k = k;
  options.pipeline.algorithm = Algorithm::kmeans;
  options.pipeline.top = top;
  return options;
}

std::vector<Maybe> listed(const BySource& by) {
  return {by.sampling, by.features, by.preprocessing, by.initialization, by.model, by.interactions};
}

void expect_main(const SourcesReport& report, InstabilitySource source) {
  const std::vector<Maybe> shares = listed(report.overall.shares);
  EXPECT_THAT(shares, testing::Each(testing::Ne(std::nullopt)));
  EXPECT_EQ(std::ranges::max_element(shares) - shares.begin(), static_cast<int>(source))
      << testing::PrintToString(shares);
  EXPECT_EQ(report.overall.main_source, source);
}

class OnlyOneMatters : public testing::TestWithParam<int> {};

TEST_P(OnlyOneMatters, Sampling) {
  // Two groups and one far sample, in two clusters: the groups are told apart only when that sample is not drawn.
  const Matrix table =
      around(31, 24, GetParam(), [](int i, int j) { return i == 30 ? 100 * side(j, 0) : 2 * side(i, 0); });
  expect_main(sources(table, all_five(2, 12)), sampling);
}

TEST_P(OnlyOneMatters, Features) {
  // The eight most variable features split the samples one way, and all the rest another.
  const Matrix table =
      around(32, 40, GetParam(), [](int i, int j) { return j < 8 ? 11 * side(i, 0) : 10 * side(i, 1); });
  expect_main(sources(table, all_five(2, 10)), features);
}

TEST_P(OnlyOneMatters, Preprocessing) {
  // Two features in large units split the samples one way, and all the rest another.
  const Matrix table =
      around(32, 40, GetParam(), [](int i, int j) { return j < 2 ? 200 * side(i, 0) : 5 * side(i, 1); });
  SourcesOptions options = all_five(2, 20);
  options.pipeline.scale = Scale::zscore;
  const SourcesReport report = sources(table, options);
  expect_main(report, preprocessing);
  const SourceContrast& unscaled = *std::ranges::find(report.contrasts, preprocessing, &SourceContrast::source);
  EXPECT_EQ(unscaled.change.agreement, 0.5);
  EXPECT_THAT((Indices{unscaled.drivers[0].feature, unscaled.drivers[1].feature}), testing::UnorderedElementsAre(0, 1));
  EXPECT_GT(unscaled.drivers[0].pull + unscaled.drivers[1].pull, 0.99);
  EXPECT_GT(unscaled.drivers[0].reweighting, 5);
}

TEST_P(OnlyOneMatters, Initialization) {
  // Clear groups, but so many that one start often misses some.
  SourcesOptions options = all_five(6, 60);
  options.pipeline.starts = 1;
  const SourcesReport report = sources(planted(2, 80, 6, GetParam()), options);
  expect_main(report, initialization);
  EXPECT_GT(report.solutions.size(), 2U);
}

TEST_P(OnlyOneMatters, Model) {
  // Two groups of two subgroups, in three clusters: two and four fit as well.
  const Matrix table = around(32, 40, GetParam(), [](int i, int j) {
    return (j % 2 * 2 - 1) * 20 * side(i, 0) + (j / 2 % 2 * 2 - 1) * side(i, 1) * (i % 2 == 0 ? 6 : 3);
  });
  expect_main(sources(table, all_five(3, 20)), model);
}

INSTANTIATE_TEST_SUITE_P(StudySources, OnlyOneMatters, testing::Values(1, 2, 3));

TEST(Sources, ClearGroupsHaveNoVarianceAndNoMainSource) {
  const SourcesReport report = sources(planted(3), {});
  EXPECT_EQ(report.levels.models[0].k, 4);
  EXPECT_EQ(report.levels.uncrossed_models.size(), 2U);
  EXPECT_LT(report.overall.total_variance, 1e-3);
  SourcesOptions options;
  options.hold = {preprocessing};
  const SourcesReport held = sources(planted(3), options);
  EXPECT_EQ(held.overall.total_variance, 0);
  EXPECT_FALSE(held.overall.main_source);
  EXPECT_THAT(listed(held.overall.shares), ElementsAre(0, 0, Maybe(), Maybe(), 0, 0));
}

TEST(Sources, WhatCannotVaryIsNotApplicable) {
  SourcesOptions options;
  options.k = 4;
  options.pipeline.top = 0;
  const BySource shares = sources(planted(0.4), options).overall.shares;
  EXPECT_FALSE(shares.features || shares.initialization);
  EXPECT_TRUE(shares.sampling && shares.preprocessing && shares.model);

  options.pipeline.distances = true;
  const Matrix distances = make_space(planted(0.4), Distance::euclidean).distances;
  EXPECT_FALSE(sources(distances, options).overall.shares.preprocessing);
  options.resampling.fraction = 1;
  EXPECT_THAT(listed(sources(distances, options).overall.shares),
              ElementsAre(Maybe(), Maybe(), Maybe(), Maybe(), 1, Maybe()));
}

void expect_whole(const VarianceSplit& split) {
  for (const BySource& by : {split.shares, split.attributed}) {
    double sum = 0;
    for (const Maybe share : listed(by)) sum += share.value_or(0);
    EXPECT_NEAR(sum, 1, 1e-12);
  }
  EXPECT_NEAR(split.within_specifications + split.between_specifications, split.total_variance, 1e-15);
}

TEST(Sources, EverySplitSumsToItsTotal) {
  const SourcesReport report = sources(planted(0.5), all_five(4, 20));
  expect_whole(report.overall);
  std::ranges::for_each(report.by_cluster, expect_whole);
  std::ranges::for_each(report.by_sample, expect_whole);
  double from_clusters = 0;
  for (const int label : report.labels) from_clusters += report.by_cluster[label].total_variance / 48;
  EXPECT_NEAR(from_clusters, report.overall.total_variance, 1e-15);
  EXPECT_EQ(report.terms.size(), 16U);
  const std::vector<double>& frequencies = report.selection->frequencies;
  EXPECT_NEAR(std::accumulate(frequencies.begin(), frequencies.end(), 0.0), 20, 1e-12);
}

TEST(Sources, SparseCountsKeepToLevelsThatAreDefined) {
  Matrix counts = (3 * planted(0.5, 120)).array().exp().floor();
  counts.row(0).setZero();
  counts(0, 0) = 1;
  counts.col(0).tail(47).setZero();
  SourcesOptions options;
  options.k = 2;
  options.pipeline.transform = Transform::log2;
  const SourcesReport report = sources(counts, options);
  EXPECT_EQ(report.levels.preprocessing.back().transform, Transform::log_counts);
  EXPECT_EQ(std::ranges::count(report.levels.models, Distance::pearson, &ModelLevel::distance), 0);
}

TEST(Sources, ThreadsChangeNothing) {
  SourcesOptions options = all_five(4, 10);
  options.resamples = 3;
  options.seeds = 2;
  const SourcesReport one = sources(planted(0.5), options);
  const SourcesReport three = sources(planted(0.5), options, Execution(3));
  EXPECT_EQ(listed(one.overall.shares), listed(three.overall.shares));
  EXPECT_EQ(one.selection->frequencies, three.selection->frequencies);
  for (std::size_t s = 0; s < one.one_at_a_time.size(); ++s) {
    EXPECT_EQ(one.one_at_a_time[s].switch_rates, three.one_at_a_time[s].switch_rates);
  }
}

TEST(WorkedValues, TwoOfTenSwitch) {
  const Agreement change = compare_with(Labels{0, 0, 0, 0, 0, 1, 1, 1, 1, 1}, Labels{1, 1, 1, 1, 0, 1, 0, 0, 0, 0});
  EXPECT_DOUBLE_EQ(change.agreement, 0.8);
  EXPECT_THAT(change.switched, ElementsAre(4, 5));
}

TEST(WorkedValues, OverlapOfFeatures) { EXPECT_DOUBLE_EQ(set_overlap({0, 1, 2, 3, 4}, {0, 1, 2, 5, 6}), 3.0 / 7); }

TEST(WorkedValues, ScalingTurnsThePull) {
  const auto pull = [](const Vector& scales) {
    return pull_towards(Eigen::Vector2d(4, 0.8).cwiseQuotient(scales), Vector::Zero(2),
                        Eigen::Vector2d(10, 1).cwiseQuotient(scales));
  };
  EXPECT_NEAR(pull(Vector::Ones(2)).sum(), 16.64 - 36.04, 1e-12);
  EXPECT_NEAR(pull(Eigen::Vector2d(10, 0.2)).sum(), 16.16 - 1.36, 1e-12);
}

TEST(WorkedValues, TwoSolutionsOfTwentyStarts) {
  std::vector<Clustering> starts(4, {{0, 1, 1, 1}, 126, false});
  starts.resize(12, {{0, 0, 1, 1}, 120, true});
  starts.resize(20, {{1, 1, 0, 0}, 120, true});
  const std::vector<LocalSolution> solutions = distinct_solutions(starts, Labels{0, 0, 1, 1});
  const auto solution = [](auto... fields) { return testing::FieldsAre(fields..., testing::_); };
  EXPECT_THAT(solutions, ElementsAre(solution(120, 16, 0.8, 16), solution(126, 4, 0.2, 0)));
}

}  // namespace
}  // namespace holdfast
