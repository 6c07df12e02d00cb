#include "reference.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "cluster/linkage.hpp"
#include "consensus/choice.hpp"
#include "consensus/fit.hpp"
#include "holdfast/consensus.hpp"
#include "pipeline/space.hpp"
#include "support/running_mean.hpp"

namespace holdfast {
namespace {

using reference::Json;

void expect_near(Maybe actual, const Json& expected, double tolerance = 1e-9) {
  ASSERT_EQ(actual.has_value(), !expected.is_null());
  if (actual) {
    EXPECT_NEAR(*actual, expected.get<double>(), tolerance);
  }
}

void expect_counts(const PairCounts& counts, const Json& together, const Json& drawn) {
  for (std::size_t row = 0, at = 0; row < counts.order.size(); ++row) {
    for (std::size_t column = 0; column <= row; ++column, ++at) {
      ASSERT_EQ(counts.together[at], together[counts.order[row]][counts.order[column]]);
      ASSERT_EQ(counts.drawn[at], drawn[counts.order[row]][counts.order[column]]);
    }
  }
}

void expect_fit(const ConsensusFit& fit, const Json& expected, const Json& drawn) {
  expect_counts(fit.matrix, expected["same_counts"], drawn);
  expect_near(fit.entropy, expected["entropy"]);
  expect_near(fit.pac, expected["pac"]);
  expect_near(fit.cdf_area, expected["cdf_area"]);
  expect_near(fit.delta_area, expected["delta_area"]);
  ASSERT_EQ(fit.labels, expected["assignments"].get<Labels>());
  for (int c = 0; c < fit.k; ++c) {
    expect_near(fit.cluster_consensus[c], expected["cluster_consensus"][c]);
    for (std::size_t i = 0; i < fit.labels.size(); ++i)
      expect_near(fit.item_consensus[i][c], expected["item_consensus"][i][c]);
  }
}

/// Every resample's labels must be R's, except where R's own depend on the order of the samples.
void expect_resamples(const Matrix& table, Algorithm algorithm, const Json& resamples, const Json& fits) {
  const Space space = make_space(table, Distance::euclidean);
  const Clusterer clusterer = make_clusterer(space, algorithm);
  Random random(1, "unused");
  for (std::size_t r = 0; r < resamples.size(); ++r) {
    for (int at = 0; const Clustering& found : clusterer(resamples[r].get<Indices>(), {2, 6}, random)) {
      const Json& fit = fits[at++];
      if (std::ranges::count(fit["resamples_changed_by_reversing_order"], Json(r)) > 0) continue;
      EXPECT_EQ(by_first_appearance(found.labels), by_first_appearance(fit["resample_labels"][r].get<Labels>()));
    }
  }
}

void expect_exact(const Matrix& table, const Json& answers) {
  for (const auto& [algorithm, name] : {std::pair{Algorithm::pam, "pam"}, {Algorithm::ward, "ward.D2"}}) {
    const Json& fits = answers["algorithms"][name];
    expect_resamples(table, algorithm, answers["resamples"], fits);
    const ConsensusOptions options{.pipeline = {.algorithm = algorithm},
                                   .max_k = 6,
                                   .subsamples = answers["resamples"].get<std::vector<Indices>>(),
                                   .simulations = 0,
                                   .separation = false};
    for (const ConsensusFit& fit : consensus(table, options, Execution{}).by_k) {
      SCOPED_TRACE(std::string(name) + " K = " + std::to_string(fit.k));
      if (fits[fit.k - 2]["resamples_changed_by_reversing_order"].empty())
        expect_fit(fit, fits[fit.k - 2], answers["seen_counts"]);
    }
  }
}

TEST(Consensus, OfATableTooLargeToStoreEqualsThatOfItsStoredMatrix) {
  constexpr int samples = 1030;
  const ConsensusOptions options{.max_k = 3, .resamples = 5};
  const Resampling resampling(samples, options);
  const Space space = make_space(Random(1, "large").normals(samples, 3), Distance::euclidean);
  const Counts together = resampling.cluster(space, 1).back().counts();
  const ConsensusFit fit = describe_consensus(3, together, resampling, 100);

  const Matrix shares = together.cast<double>() / resampling.drawn().cast<double>().max(1);
  Labels expected;
  cut_tree(build_tree(Matrix(1 - shares.array()), Algorithm::average), 3, expected);
  ASSERT_EQ(fit.labels, expected);
  ASSERT_LT(resampling.pairs(), samples * (samples - 1) / 2);
  for (int i = 0; i < samples; i += 7) {
    std::array<RunningMean, 3> means;
    for (int j = 0; j < samples; ++j) {
      if (j != i && resampling.drawn()(j, i) > 0) means[expected[j]].add(shares(j, i));
    }
    for (int c = 0; c < 3; ++c)
      EXPECT_NEAR(fit.item_consensus[i][c].value_or(-1), means[c].value().value_or(-1), 1e-12);
  }
}

TEST(Consensus, EqualsConsensusClusterPlusOnGolub) {
  expect_exact(reference::read_matrix("examples/data/golub.csv"),
               reference::read_json("tests/reference/consensus/exact_golub.json"));
}

class Glioblastoma : public testing::Test {
 protected:
  void SetUp() override {
    if (!exists(reference::outside("data/gbm.csv"))) GTEST_SKIP() << "The table is not distributed with Holdfast.";
    table = reference::read_matrix(reference::outside("data/gbm.csv")).transpose();
    exact = reference::read_json(reference::outside("consensus/exact_gbm.json"));
    m3c = reference::read_json(reference::outside("consensus/m3c_gbm.json"));
  }

  Matrix table;
  Json exact;
  Json m3c;
};

TEST_F(Glioblastoma, EqualsConsensusClusterPlus) { expect_exact(table, exact); }

TEST_F(Glioblastoma, HasFourClustersByDefault) {
  const ConsensusResult result = consensus(table, {}, Execution(2));
  EXPECT_EQ(result.best_k, 4);
  EXPECT_NE(result.verdict, Verdict::none);
}

TEST_F(Glioblastoma, PenalisedChoiceIsM3Cs) {
  const ConsensusOptions options{
      .subsamples = exact["resamples"].get<std::vector<Indices>>(), .simulations = 0, .separation = false};
  const ConsensusResult result = consensus(table, options, Execution{});
  const Json& expected = m3c["method2_entropy"];
  EXPECT_EQ(result.best_k, expected["chosen_K"]);
  EXPECT_EQ(result.penalised.lambda, expected["lambda"]);
  expect_near(result.by_k[0].penalised, expected["scores"]["PCSI"][0]);
  for (std::size_t trial = 0; trial < 5; ++trial)
    EXPECT_EQ(result.penalised.trials[trial].k, expected["tuning"]["K"][trial]);
  for (const int trial : {3, 4})
    expect_near(result.penalised.trials[trial].log_likelihood, expected["tuning"]["log_likelihood"][trial]);
}

TEST_F(Glioblastoma, NullScoresGiveM3CsStatistics) {
  for (const bool entropy : {true, false}) {
    const Json& run = m3c[entropy ? "entropy" : "PAC"];
    const Json& expected = run["scores"];
    Scores scores{entropy ? Objective::entropy : Objective::pac, 1e-9, Matrix(26, 9)};
    std::vector<ConsensusFit> fits(9);
    for (int at = 0; at < 9; ++at) {
      fits[at].k = at + 2;
      scores.values(0, at) = expected[entropy ? "ENTROPY_REAL" : "PAC_REAL"][at];
      for (int null = 0; null < 25; ++null) scores.values(null + 1, at) = run["reference_scores"][null][at];
    }
    compare_with_nulls(scores, fits);
    EXPECT_EQ(most_stable_k(scores, fits), run["chosen_K"]);
    for (int at = 0; at < 9; ++at) {
      expect_near(fits[at].rcsi, expected["RCSI"][at]);
      expect_near(fits[at].rcsi_se, expected["RCSI_SE"][at]);
      // M3C leaves out null scores that tie with the observed one, which only PAC's can.
      const auto ties = static_cast<double>((scores.values.col(at).array() == scores.values(0, at)).count() - 1);
      expect_near(*fits[at].p - ties / 26, expected["MONTECARLO_P"][at]);
      expect_near(fits[at].fitted_p, expected[entropy ? "NORM_P" : "BETA_P"][at]);
    }
  }
}

}  // namespace
}  // namespace holdfast
