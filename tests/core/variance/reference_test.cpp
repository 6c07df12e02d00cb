// Against lme4, variancePartition and R's lm.

#include <gtest/gtest.h>

#include "designs.hpp"
#include "files.hpp"

namespace holdfast {
namespace {

using designs::fit;
using files::Sheet;
using files::stored;
using reference::read_matrix;

VarianceDesign stored_two_way(const std::string& samples, const std::string& a = "cohort",
                              const std::string& b = "platform") {
  const Sheet sheet(samples);
  return designs::two_way(sheet.column(a), sheet.column(b));
}

std::string column_name(std::string component) {
  std::ranges::replace(component, ':', '_');
  return component;
}

void expect_fits(const VarianceComponents& result, const Sheet& expected, const std::string& criterion) {
  ASSERT_EQ(result.features.size(), expected.rows());
  for (int j = 0; j < expected.rows(); ++j) {
    SCOPED_TRACE(expected.text(j, "id"));
    const FeatureVariance& feature = result.features[j];
    EXPECT_EQ(feature.n, expected.number(j, "n"));
    EXPECT_NEAR(feature.criterion.value(), expected.number(j, criterion), 1e-7);
    EXPECT_EQ(feature.status, expected.text(j, "singular") == "TRUE" ? FitStatus::boundary : FitStatus::ok);
    for (int c = 0; const ComponentReport& component : result.design.components) {
      const std::string name = column_name(component.name);
      EXPECT_NEAR(feature.fractions[c].value(), expected.number(j, "frac_" + name), 1e-5);
      EXPECT_NEAR(feature.variances[c++].value(), expected.number(j, "var_" + name), 2e-5 * *feature.total);
    }
  }
}

TEST(VarianceReference, MatchesLmerOnBalancedAndUnbalancedDesigns) {
  for (const std::string name : {"balanced", "unbalanced"}) {
    expect_fits(fit(read_matrix(stored(name + ".csv")), stored_two_way(stored(name + "_samples.csv"))),
                Sheet(stored(name + "_reml.csv")), "reml_criterion");
  }
}

TEST(VarianceReference, MatchesLmerOnBladderAndFindsTheBetterOfTwoOptima) {
  const auto result = fit(read_matrix("examples/data/bladder.csv"),
                          stored_two_way("examples/data/bladder_samples.csv", "batch", "cancer"));
  const Sheet expected(stored("bladder_reml.csv"));
  expect_fits(result, expected, "reml_criterion");

  const auto optima = reference::read_json(stored("bladder_two_optima.json"));
  int probe = 0;
  while (expected.text(probe, "id") != optima["id"].get<std::string>()) ++probe;
  EXPECT_NEAR(*result.features[probe].criterion, optima["global"]["reml_criterion"], 1e-7);
  EXPECT_EQ(result.features[probe].variances[0], 0);
}

TEST(VarianceReference, MatchesVariancePartition) {
  if (!std::filesystem::exists(reference::outside("data/varpart.csv"))) GTEST_SKIP() << "The data is not here.";
  const Matrix table = read_matrix(reference::outside("data/varpart.csv"));
  const Sheet samples(reference::outside("data/varpart_samples.csv"));
  const auto with = [&](const DesignColumn& third) {
    return std::vector{samples.column("Individual"), samples.column("Tissue"), third};
  };
  expect_fits(fit(table, {with(samples.column("Batch")), {{0}, {1}, {2}}, {}}),
              Sheet(reference::outside("variance/varpart_reml.csv")), "reml_criterion");
  expect_fits(fit(table, {with(samples.column("Age", false)), {{0}, {1}}, {2}}, VarianceMethod::ml),
              Sheet(reference::outside("variance/varpart_age_ml.csv")), "deviance");
}

TEST(VarianceReference, MomentsMatchAnovaAndEqualRemlWherePositive) {
  const Matrix table = read_matrix(stored("balanced.csv"));
  const VarianceDesign design = stored_two_way(stored("balanced_samples.csv"));
  const auto moments = fit(table, design, VarianceMethod::anova);
  const auto reml = fit(table, design);
  const Sheet expected(stored("balanced_anova.csv"));
  EXPECT_EQ(moments.degrees_of_freedom, (Indices{3, 2, 6, 24}));
  for (int j = 0; j < expected.rows(); ++j) {
    const FeatureVariance& feature = moments.features[j];
    const bool negative = expected.text(j, "any_negative") == "TRUE";
    EXPECT_EQ(feature.status, negative ? FitStatus::negative : FitStatus::ok);
    for (int c = 0; c < 4; ++c) {
      const std::string name = column_name(moments.design.components[c].name);
      EXPECT_NEAR(*feature.mean_squares.value()[c], expected.number(j, "ms_" + name), 1e-10);
      EXPECT_NEAR(*feature.variances[c], expected.number(j, "mom_" + name), 1e-10);
      if (!negative) EXPECT_NEAR(*reml.features[j].variances[c], *feature.variances[c], 1e-7);
    }
  }
}

TEST(VarianceReference, ProfileIntervalsMatchDirectRootFinding) {
  const Sheet expected(stored("profile_intervals.csv"));
  const std::vector<std::string> terms{"cohort", "platform", "cohort_platform", "residual"};
  for (int row = 0; row < expected.rows(); ++row) {
    SCOPED_TRACE(row);
    const std::string& data = expected.text(row, "data");
    const Matrix feature = read_matrix(stored(data + ".csv")).col(std::stoi(expected.text(row, "id").substr(1)) - 1);
    for (const std::string method : {"ml", "reml"}) {
      const auto result = fit(feature, stored_two_way(stored(data + "_samples.csv")),
                              method == "ml" ? VarianceMethod::ml : VarianceMethod::reml, true);
      const auto [lower, upper] =
          result.features[0].intervals->at(std::ranges::find(terms, expected.text(row, "term")) - terms.begin());
      EXPECT_NEAR(std::sqrt(lower.value()), expected.number(row, "direct_" + method + "_lower"), 2e-5);
      EXPECT_NEAR(std::sqrt(upper.value()), expected.number(row, "direct_" + method + "_upper"),
                  2e-5 * std::sqrt(*upper));
    }
  }
}

TEST(VarianceReference, AConfoundedDesignGivesTheOneIdentifiedSum) {
  const auto result = fit(read_matrix(stored("confounded.csv")), stored_two_way(stored("confounded_samples.csv")));
  ASSERT_EQ(result.design.components.size(), 2);
  EXPECT_EQ(result.design.components[0].name, "cohort+platform+cohort:platform");
  const auto expected = reference::read_json(stored("confounded.json"));
  for (int j = 0; const auto& feature : expected["features"]) {
    const FeatureVariance& found = result.features[j++];
    EXPECT_NEAR(*found.variances[0], feature["identifiable"]["between"], 1e-5);
    EXPECT_NEAR(*found.variances[1], feature["identifiable"]["residual"], 1e-5);
    EXPECT_NEAR(*found.criterion, feature["identifiable"]["reml_criterion"], 1e-7);
  }
}

}  // namespace
}  // namespace holdfast
