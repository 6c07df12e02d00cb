// Awkward features, and what a result must not depend on.

#include <gtest/gtest.h>

#include "designs.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

using namespace designs;

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

void expect_same_fractions(const VarianceComponents& a, const VarianceComponents& b, const Indices& component_in_b) {
  for (std::size_t j = 0; j < a.features.size(); ++j) {
    for (int c = 0; const int other : component_in_b) {
      EXPECT_NEAR(a.features[j].fractions[c++].value(), b.features[j].fractions[other].value(), 1e-6);
    }
  }
}

VarianceDesign for_rows(VarianceDesign design, const Indices& rows) {
  for (DesignColumn& column : design.columns) {
    const std::vector<Maybe> values = std::exchange(column.values, {});
    for (const int i : rows) column.values.push_back(values[i]);
  }
  return design;
}

TEST(Features, DoNotDependOnTheOrderOfTermsOrSamplesOrOnUnits) {
  for (int trial = 0; trial < 10; ++trial) {
    Random random(1, "invariance", trial);
    const VarianceDesign design = scattered(3 + trial % 3, 3, 40, random);
    const Matrix table = simulate(design, {1, 0.4, 0.3, 1}, 15, random);
    const auto original = fit(table, design);
    expect_same_fractions(original, fit(1e-6 * table, design), {0, 1, 2, 3});
    expect_same_fractions(original, fit(-1e200 * table, design), {0, 1, 2, 3});
    expect_same_fractions(original, fit(table.array() + 1e9, design), {0, 1, 2, 3});
    expect_same_fractions(original, fit(table, {design.columns, {{1, 0}, {1}, {0}}, {}}), {2, 1, 0, 3});
    Indices order = all_indices(40);
    random.shuffle(order);
    expect_same_fractions(original, fit(table(order, Eigen::placeholders::all), for_rows(design, order)), {0, 1, 2, 3});
  }
}

TEST(Features, MissingValuesAreDroppedForThatFeatureAlone) {
  Random random(2, "missing");
  const VarianceDesign design = balanced(4, 3, 4);
  Matrix table = simulate(design, {1, 1, 1, 1}, 12, random);
  for (int j = 0; j < 10; ++j) table(j % 5, j) = table(20 + j % 2, j) = j % 3 ? missing : 1 / 0.0;
  const auto together = fit(table, design);
  for (int j = 0; j < table.cols(); ++j) {
    Indices rows = all_indices(48);
    std::erase_if(rows, [&](int i) { return !std::isfinite(table(i, j)); });
    const FeatureVariance alone = fit(table.col(j)(rows), for_rows(design, rows)).features[0];
    EXPECT_EQ(together.features[j].n, rows.size());
    EXPECT_EQ(together.features[j].variances, alone.variances);
  }
  EXPECT_EQ(fit(table, design, VarianceMethod::anova).features[0].status, FitStatus::unbalanced);
}

TEST(Features, MissingValuesCanConfoundOneFeature) {
  Random random(3, "confounding");
  const VarianceDesign design = balanced(4, 4, 3);
  Matrix table = simulate(design, {1, 1, 1, 1}, 3, random);
  for (int i = 0; i < 48; ++i) {
    if (i % 4 != i / 4 % 4) table(i, 0) = missing;
    if (i / 4 % 4 != 0) table(i, 1) = missing;
  }
  const auto result = fit(table, design);
  const FeatureVariance& diagonal = result.features[0];
  EXPECT_EQ(diagonal.status, FitStatus::confounded);
  EXPECT_EQ(diagonal.variances, (std::vector<Maybe>{{}, {}, {}, diagonal.variances[3]}));
  EXPECT_TRUE(diagonal.fractions[3]);
  // On one platform, nothing is known of the variance between platforms, and so nothing of the total.
  EXPECT_TRUE(result.features[1].variances[3]);
  EXPECT_FALSE(result.features[1].total || result.features[1].fractions[3]);
  EXPECT_TRUE(result.features[2].fractions[0]);
  EXPECT_EQ(feature_detail(table, 0, {design}).design.components[0].name, "cohort+platform+cohort:platform");
}

TEST(Features, ABadFeatureIsFlaggedAndTheRunGoesOn) {
  const VarianceDesign design{{factor("group", {0, 0, 1, 1})}, {{0}}, {}};
  const Matrix table =
      Matrix{{7, 7, 7, 7}, {1, 1, 5, 5}, {1, missing, missing, 2}, {missing, missing, missing, missing}, {1, 2, 5, 7}}
          .transpose();
  for (const VarianceMethod method : {VarianceMethod::reml, VarianceMethod::ml, VarianceMethod::anova}) {
    const auto result = fit(table, design, method);
    std::vector<FitStatus> statuses(result.features.size());
    std::ranges::transform(result.features, statuses.begin(), &FeatureVariance::status);
    EXPECT_EQ(statuses, (std::vector{FitStatus::constant, FitStatus::no_residual, FitStatus::too_few_values,
                                     FitStatus::too_few_values, FitStatus::ok}));
    EXPECT_NEAR(*result.features[4].variances[1], 1.25, 1e-8);
    EXPECT_EQ(result.summaries[0].features, 1);
    for (int j = 0; j < 4; ++j) EXPECT_EQ(feature_detail(table, j, {design, method}).fit.status, statuses[j]);
  }
}

TEST(Features, AnExactFitIsFlaggedInAnyDesign) {
  Random random(4, "exact");
  for (const VarianceDesign& design : {scattered(5, 4, 60, random), donors(40, 120, 5, random)}) {
    for (const std::vector<double>& variances : {std::vector{1.0, 0.0, 0.0, 0.0}, {0, 1, 0, 0}, {1, 1, 1, 0}}) {
      for (const FeatureVariance& feature : fit(simulate(design, variances, 10, random), design).features) {
        EXPECT_EQ(feature.status, FitStatus::no_residual);
      }
    }
  }
}

TEST(Features, MomentsEqualRemlInNestedAndThreeWayDesigns) {
  const auto digit = [](const char* name, int below, int levels) {
    return factor(name, 120, [=](int i) { return i / below % levels; });
  };
  const std::vector columns{digit("a", 1, 5), digit("b", 5, 4), digit("c", 20, 3)};
  for (const std::vector<Indices>& terms : {std::vector<Indices>{{0}, {0, 1}, {0, 1, 2}},
                                            {{0}, {1}, {2}},
                                            {{0}, {1}, {2}, {0, 1}, {0, 2}, {1, 2}, {0, 1, 2}}}) {
    Random random(5, "orthogonal");
    const VarianceDesign design{columns, terms, {}};
    const Matrix table = simulate(design, std::vector(terms.size() + 1, 1.0), 20, random);
    const auto moments = fit(table, design, VarianceMethod::anova);
    const auto reml = fit(table, design);
    int compared = 0;
    for (int j = 0; j < table.cols(); ++j) {
      if (moments.features[j].status != FitStatus::ok) continue;
      ++compared;
      for (std::size_t c = 0; c <= terms.size(); ++c) {
        EXPECT_NEAR(*reml.features[j].variances[c], *moments.features[j].variances[c], 1e-6);
      }
    }
    EXPECT_GE(compared, 3);
  }
}

TEST(Features, FixedSharesAddUpToWhatTheCovariatesExplain) {
  Random random(6, "shares");
  const Vector first = random.normals(50, 1);
  const Vector second = first + 0.1 * random.normals(50, 1);
  const Vector y = 5 * (first - second) + 0.3 * random.normals(50, 1);
  const auto result = fit(y, {{numbers("first", first), numbers("second", second)}, {}, {0, 1}}, VarianceMethod::ml);
  EXPECT_NEAR(*result.features[0].total, variance(y) * 49 / 50, 1e-10);
}

TEST(Features, ThreadsDoNotChangeTheResult) {
  Random random(7, "threads");
  const VarianceOptions options{.design = scattered(4, 3, 30, random), .intervals = true};
  Matrix table = simulate(options.design, {1, 0.5, 0.2, 1}, 200, random);
  for (int j = 0; j < 20; ++j) table(j, j) = missing;
  const auto one = variance_components(table, options, Execution(1));
  const auto three = variance_components(table, options, Execution(3));
  for (int j = 0; j < table.cols(); ++j) {
    EXPECT_EQ(one.features[j].variances, three.features[j].variances);
    EXPECT_EQ(one.features[j].q, three.features[j].q);
    EXPECT_EQ(one.features[j].intervals->front().upper, three.features[j].intervals->front().upper);
  }
}

TEST(StudyVariance, IntervalsCoverWithEightLevels) {
  Random random(8, "coverage");
  const std::vector truth{1.0, 0.5, 0.25, 1.0};
  for (const VarianceDesign& design : {balanced(8, 8, 2), scattered(10, 8, 200, random)}) {
    const auto result = fit(simulate(design, truth, 1000, random), design, VarianceMethod::reml, true);
    for (int c = 0; c < 4; ++c) {
      const auto covers = [&](const FeatureVariance& feature) {
        const auto [lower, upper] = feature.intervals.value()[c];
        return lower.value() <= truth[c] && truth[c] <= upper.value();
      };
      EXPECT_GE(std::ranges::count_if(result.features, covers), 920);
    }
  }
}

}  // namespace
}  // namespace holdfast
