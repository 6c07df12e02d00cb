#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <magic_enum/magic_enum.hpp>

#include "reference.hpp"
#include "verdict_rates.hpp"

namespace holdfast {
namespace {

using testing::ElementsAre;

ConsensusOptions quick() { return {.max_k = 5, .resamples = 30, .simulations = 19}; }

std::vector<double> fingerprint(const ConsensusResult& result) {
  std::vector<double> numbers{*result.stability_p, *result.separation_p};
  for (const ConsensusFit& fit : result.by_k) {
    numbers.insert(numbers.end(), {fit.entropy, fit.cdf_area, *fit.rcsi});
    numbers.insert(numbers.end(), fit.labels.begin(), fit.labels.end());
  }
  return numbers;
}

TEST(Consensus, OneThreadEqualsThreeThreads) {
  Random random(1, "threads");
  const Matrix table = scenarios::factors(24, 40, random);
  for (const Algorithm algorithm :
       {Algorithm::pam, Algorithm::kmeans, Algorithm::ward, Algorithm::spectral, Algorithm::mixture}) {
    ConsensusOptions options{.pipeline = {.algorithm = algorithm}, .max_k = 3, .resamples = 10, .simulations = 4};
    options.feature_fraction = algorithm == Algorithm::ward ? 0.5 : 1;
    EXPECT_EQ(fingerprint(consensus(table, options, Execution(1))),
              fingerprint(consensus(table, options, Execution(3))));
  }
}

TEST(Consensus, EveryNullAndDistanceFindsPlantedGroups) {
  Random random(1, "planted");
  const Matrix table = scenarios::planted(1, random, 45, 80, 3);
  ConsensusOptions options = quick();
  options.separation = false;
  for (const NullModel model : magic_enum::enum_values<NullModel>()) {
    for (const Distance distance : magic_enum::enum_values<Distance>()) {
      options.null_model = model;
      options.pipeline.distance = distance;
      options.pipeline.top = 60;
      const ConsensusResult result = consensus(table, options, Execution{});
      EXPECT_EQ(result.best_k, 3) << magic_enum::enum_name(model) << ' ' << magic_enum::enum_name(distance);
      EXPECT_FALSE(result.verdict);
    }
  }
}

TEST(Consensus, FindsGroupsThatOneFeatureMakes) {
  Random random(1, "one feature");
  Matrix table = random.normals(60, 2);
  table.col(0).head(25).array() += 8;
  const ConsensusResult result = consensus(table, {}, Execution{});
  EXPECT_EQ(result.verdict, Verdict::groups);
  EXPECT_EQ(result.best_k, 2);
}

TEST(Consensus, PenguinsAreNotOnePopulation) {
  EXPECT_NE(consensus(reference::read_matrix("examples/data/penguins.csv"), quick(), Execution{}).verdict,
            Verdict::none);
}

TEST(Consensus, ASingletonHasNoConsensusAndIsAnOutlier) {
  const ConsensusResult result = consensus(Matrix{{0}, {0.1}, {0.2}, {99}}, {}, Execution{});
  ASSERT_EQ(result.by_k.size(), 1U);
  EXPECT_THAT(result.by_k[0].labels, ElementsAre(0, 0, 0, 1));
  EXPECT_FALSE(result.by_k[0].cluster_consensus[1]);
  EXPECT_THAT(result.outliers, ElementsAre(3));
  EXPECT_EQ(result.verdict, Verdict::none);
}

TEST(Consensus, OutliersAreNamedAndCarryNoVerdict) {
  Random random(1, "outliers");
  Matrix table = random.normals(40, 100);
  table.topRows(2).array() += 3;
  const ConsensusResult result = consensus(table, quick(), Execution{});
  EXPECT_THAT(result.outliers, ElementsAre(0, 1));
  EXPECT_EQ(result.verdict, Verdict::none);
}

TEST(Consensus, CapsKAndRefusesTooFewSamples) {
  Random random(1, "small");
  EXPECT_EQ(consensus(random.normals(8, 5), {.max_k = 7}, Execution{}).by_k.back().k, 5);
  EXPECT_THROW((void)consensus(random.normals(3, 5), {}, Execution{}), InputError);
  EXPECT_THROW((void)consensus(random.normals(8, 5), {.subsamples = {{0, 1, 1, 2}}}, Execution{}), InputError);
  EXPECT_THROW((void)consensus(Matrix(Matrix::Zero(30000, 1)), {}, Execution{}), InputError);
}

TEST(Consensus, PairsNeverDrawnTogetherHaveNoConsensus) {
  const ConsensusOptions options{.subsamples = {{0, 1, 2}, {0, 1, 3}}, .simulations = 0};
  const ConsensusResult result = consensus(Matrix{{0}, {1}, {5}, {7}}, options, Execution{});
  EXPECT_EQ(result.pairs_never_drawn, 1);
  EXPECT_EQ(result.by_k[0].cdf.back(), 1);
  EXPECT_FALSE(result.by_k[0].item_consensus[2][result.by_k[0].labels[3]].value_or(0) > 0);
}

// A small seeded part of `npm run study -- verdict`.
TEST(StudyOfVerdicts, OnePopulationIsRarelyCalledGroups) {
  constexpr int tables = 10;
  double groups = 0;
  double not_none = 0;
  const std::vector<scenarios::Scenario> all = scenarios::one_population();
  for (const scenarios::Scenario& scenario : all) {
    const scenarios::VerdictRates rates = scenarios::verdict_rates(scenario, tables, 7, {.simulations = 19}, 2);
    groups += rates.groups / static_cast<double>(all.size());
    if (scenario.name != "gradient") not_none += rates.not_none / static_cast<double>(all.size() - 1);
  }
  EXPECT_LE(groups, 0.075);
  EXPECT_LE(not_none, 0.1);
}

TEST(StudyOfVerdicts, BinaryFeaturesMakeGroupsOnlyWhereThereAreSome) {
  const auto rate_of_groups = [](int tables, Matrix (*draw)(Random&)) {
    const auto cut = [draw](Random& random) -> Matrix { return (draw(random).array() > 0.5).cast<double>(); };
    return scenarios::verdict_rates({"binary", cut}, tables, 7, {.simulations = 19}, 2).groups;
  };
  EXPECT_LE(rate_of_groups(40, [](Random& random) { return scenarios::factors(60, 30, random); }), 0.075);
  EXPECT_EQ(rate_of_groups(3, [](Random& random) { return scenarios::planted(1, random, 60, 60); }), 1);
}

TEST(StudyOfVerdicts, PlantedGroupsAreFound) {
  EXPECT_GE(scenarios::verdict_rates(scenarios::planted_scenario(0.2), 12, 7, {.simulations = 0}, 2).not_none, 0.75);
  EXPECT_GE(scenarios::verdict_rates(scenarios::planted_scenario(0.4), 6, 7, {}, 2).four_groups, 0.95);
}

}  // namespace
}  // namespace holdfast
