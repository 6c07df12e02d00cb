#include "holdfast/opinions.hpp"

#include <gtest/gtest.h>

#include "inference/sigclust.hpp"
#include "reference.hpp"
#include "support/random.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

using reference::Json;

Matrix golub() { return reference::read_matrix("examples/data/golub.csv"); }

/// Both sides are Monte Carlo estimates from 1,000 draws, and may differ by four standard errors of their difference.
void expect_sigclust(const Matrix& table, const Json& expected) {
  std::array<Indices, 2> sides;
  for (std::size_t i = 0; i < expected["rows"].size(); ++i)
    sides[expected["labels"][i].get<int>()].push_back(expected["rows"][i]);
  const SigClustPair pair = sigclust(table, sides[0], sides[1], 1000, 1);
  EXPECT_NEAR(*pair.cluster_index, expected["cluster_index"], 1e-10);
  EXPECT_NEAR(pair.background_variance, expected["background_variance"], 1e-10);
  const double allowance = 4 * std::sqrt(2.0 / 1000);
  for (int e = 0; const SigClustTest& test : pair.tests) {
    const Json& theirs = expected["tests"][e++];
    EXPECT_NEAR(test.null_mean, theirs["null_mean"], allowance * test.null_sd);
    EXPECT_NEAR(test.null_sd, theirs["null_sd"], allowance * test.null_sd);
    const double p = (test.p + theirs["p_empirical"].get<double>()) / 2;
    EXPECT_NEAR(test.p, theirs["p_empirical"], allowance * std::sqrt(p * (1 - p)));
  }
}

TEST(SigClust, AgreesWithROnGolub) {
  expect_sigclust(golub(), reference::read_json("tests/reference/consensus/sigclust_golub.json")["pairs"][0]);
}

TEST(SigClust, AgreesWithROnGlioblastoma) {
  if (!exists(reference::outside("data/gbm.csv"))) GTEST_SKIP() << "The table is not distributed with Holdfast.";
  const Matrix table = reference::read_matrix(reference::outside("data/gbm.csv")).transpose();
  const Json answers = reference::read_json(reference::outside("consensus/sigclust_gbm.json"));
  for (const Json& pair : answers["pairs"]) {
    expect_sigclust(table, pair);
    const auto positive = pair["sample_eigenvalues"].get<std::vector<double>>();
    Vector sample = Vector::Zero(table.cols());
    sample.head(std::ssize(positive)) = as_vector(positive);
    EXPECT_NEAR(null_eigenvalues(sample, pair["background_variance"], CovarianceEstimate::soft).sum(),
                pair["tests"][0]["null_eigenvalue_sum"], 1e-6);
  }
}

TEST(Clest, AgreesWithRskcOnGolub) {
  const Json runs = reference::read_json("tests/reference/consensus/clest_golub.json")["runs"];
  const Clest found = *opinions(golub(), {.sigclust_simulations = 0, .max_k = 5, .splits = 300}, Execution(2)).clest;
  EXPECT_EQ(found.k, runs[2]["chosen_K"]);
  for (const ClestFit& fit : found.by_k) {
    // RSKC's single splits, pooled over its runs, give both the answer and its Monte Carlo error.
    for (const auto& [ours, field] : {std::pair{fit.error, "observed_CERs"}, {fit.null_error, "reference_CERs"}}) {
      std::vector<double> splits;
      for (const Json& run : runs) {
        for (const Json& row : run[field]) splits.push_back(row[fit.k - 2]);
      }
      const double error =
          1.25 * std::sqrt(variance(as_vector(splits)) * (1.0 / static_cast<double>(splits.size()) + 1.0 / 300));
      // Twelve test samples have 66 pairs, so each median is also rounded to a 66th.
      EXPECT_NEAR(ours, median(as_vector(splits)), 3 * error + 1.0 / 66) << field << " K = " << fit.k;
    }
  }
}

TEST(Opinions, OneThreadEqualsThreeThreadsAndNoiseHasOneCluster) {
  const Matrix noise = Random(1, "noise").normals(36, 2);
  const OpinionOptions options{.k = 3, .sigclust_simulations = 50, .max_k = 3};
  const Opinions one = opinions(noise, options, Execution(1));
  const Opinions three = opinions(noise, options, Execution(3));
  ASSERT_EQ(one.sigclust.size(), 3U);
  EXPECT_EQ(one.sigclust[2].tests[0].null_mean, three.sigclust[2].tests[0].null_mean);
  EXPECT_EQ(one.clest->by_k[1].null_error, three.clest->by_k[1].null_error);
  EXPECT_EQ(one.clest->k, 1);
}

}  // namespace
}  // namespace holdfast
