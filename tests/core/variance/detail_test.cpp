// Contrasts, diagnostics and the association of clusters with metadata.

#include <gtest/gtest.h>

#include "designs.hpp"
#include "files.hpp"
#include "holdfast/variance_association.hpp"

namespace holdfast {
namespace {

using namespace designs;
using files::Sheet;
using files::stored;

reference::Json answers(const char* name) { return reference::read_json(stored("fixed_effects.json"))[name]; }

FeatureDetail stored_detail(const std::string& data, const std::vector<Indices>& random, const Indices& fixed = {}) {
  const Sheet samples(stored(data + "_samples.csv"));
  const std::vector columns{samples.column("cohort"), samples.column("platform"), samples.column("replicate", false)};
  return feature_detail(reference::read_matrix(stored(data + ".csv")), 0, {{columns, random, fixed}});
}

LevelContrast contrast(const FeatureDetail& detail, int column, std::optional<int> a, std::optional<int> b) {
  for (const LevelContrast& found : detail.contrasts) {
    if (found.column == column && found.a == a && found.b == b) return found;
  }
  throw std::out_of_range("No such contrast");
}

TEST(Detail, AdditiveContrastsAndInfluenceMatchLm) {
  const FeatureDetail detail = stored_detail("unbalanced", {{0}, {1}}, {2});
  const std::vector found{contrast(detail, 0, 1, 0), contrast(detail, 0, 2, 0), contrast(detail, 0, 3, 0),
                          contrast(detail, 1, 1, 0), contrast(detail, 1, 2, 0), contrast(detail, 2, {}, {})};
  const auto expected = answers("additive");
  for (int row = 0; const LevelContrast& one : found) {
    for (int k = 0; const Maybe value : {one.estimate, one.standard_error, one.p, one.lower, one.upper}) {
      EXPECT_NEAR(value.value(), expected[row][k++], 1e-9);
    }
    ++row;
  }
  ASSERT_EQ(detail.influence.size(), 5);
  for (const SampleInfluence& sample : detail.influence) {
    EXPECT_NEAR(sample.residual_share.value(), answers("residual_shares")[sample.sample], 1e-9);
  }
}

TEST(Detail, WithAnInteractionContrastsUseTheCellsThatBothLevelsHave) {
  const LevelContrast found = contrast(stored_detail("unbalanced", {{0}, {1}, {0, 1}}), 0, 3, 0);
  EXPECT_NEAR(found.estimate.value(), answers("shared_cells")[0], 1e-9);
  EXPECT_NEAR(found.standard_error.value(), answers("shared_cells")[1], 1e-9);
}

TEST(Detail, SpreadAndFTestsMatchR) {
  EXPECT_NEAR(stored_detail("unbalanced", {{0}}).spread.at(0).p.value(), answers("bartlett"), 1e-9);
  const auto rows = stored_detail("balanced", {{0}, {1}, {0, 1}}).anova.value();
  for (int c = 0; c < 3; ++c) EXPECT_NEAR(rows[c].p.value(), answers("f_tests")[c], 1e-9);
  EXPECT_FALSE(stored_detail("unbalanced", {{0}, {1}}).anova);
}

TEST(Detail, OnlyContrastsWithinAConnectedBlockAreEstimable) {
  Random random(1, "blocks");
  const VarianceDesign design{{factor("cohort", 16, [](int i) { return i / 4; }),
                               factor("platform", 16, [](int i) { return i / 8 * 2 + i % 2; })},
                              {{0}, {1}},
                              {}};
  const FeatureDetail detail = feature_detail(random.normals(16, 1), 0, {design});
  ASSERT_EQ(detail.contrasts.size(), 12);
  for (const LevelContrast& found : detail.contrasts)
    EXPECT_EQ(found.estimate.has_value(), *found.a / 2 == *found.b / 2);
}

TEST(Detail, FlagsAWideGroupAndAnOutlierButSeldomNormalData) {
  Random random(2, "diagnostics");
  const VarianceDesign design = balanced(4, 3, 5);
  Matrix table = random.normals(60, 200);
  int unequal = 0;
  int dominated = 0;
  for (int j = 0; j < table.cols(); ++j) {
    const FeatureDetail detail = feature_detail(table, j, {design});
    unequal += std::ranges::any_of(detail.spread, &SpreadCheck::unequal);
    dominated += detail.influence[0].dominant;
  }
  EXPECT_LE(unequal, 18);
  EXPECT_LE(dominated, 18);

  for (int i = 0; i < 60; i += 4) table(i, 0) *= 5;
  table(17, 1) += 12;
  EXPECT_TRUE(feature_detail(table, 0, {design}).spread[0].unequal);
  const SampleInfluence first = feature_detail(table, 1, {design}).influence[0];
  EXPECT_EQ(first.sample, 17);
  EXPECT_TRUE(first.dominant);
}

TEST(Association, MatchesClosedForms) {
  // The table (3 1; 1 3) has V = 1/2, and 34 of the 70 ways to place the labels are as extreme.
  const Labels labels{1, 1, 1, 1, 2, 2, 2, 2};
  const Association table = association(labels, factor("batch", {0, 0, 0, 1, 0, 1, 1, 1}), {}, {});
  EXPECT_EQ(table.measure, AssociationMeasure::cramers_v);
  EXPECT_NEAR(*table.strength, 0.5, 1e-12);
  EXPECT_NEAR(*table.p, 34.0 / 70, 0.02);

  const Association number = association(labels, numbers("age", Vector::LinSpaced(8, 1, 8)), {}, {});
  EXPECT_NEAR(*number.strength, 32.0 / 42, 1e-12);
  EXPECT_NEAR(*number.p, 2.0 / 70, 0.006);
  EXPECT_NEAR(*number.chance, 1.0 / 7, 0.01);
}

TEST(Association, LeavesOutMissingValuesAndGivesNoNumberWithoutInformation) {
  const Association found = association({0, 0, 1, 1, -1, 1}, {"batch", true, {0, 0, 1, 1, 0, {}}}, {}, {});
  EXPECT_EQ(found.n, 4);
  EXPECT_EQ(found.strength, 1);
  for (const Indices& levels : {Indices{0, 0, 0, 0}, {0, 1, 2, 3}}) {
    EXPECT_FALSE(association({0, 0, 1, 1}, factor("batch", levels), {}, {}).strength);
  }
  EXPECT_FALSE(association({0, 1}, {"empty", false, {{}, {}}}, {}, {}).p);
}

TEST(Association, ThreadsDoNotChangeTheResult) {
  const DesignColumn batch = factor("batch", {0, 0, 1, 2, 1, 2, 2, 0, 1});
  const auto run = [&](int threads) {
    return association({0, 0, 0, 1, 1, 1, 2, 2, 2}, batch, {499}, Execution(threads));
  };
  EXPECT_EQ(run(1).p, run(3).p);
  EXPECT_EQ(run(1).chance, run(3).chance);
}

}  // namespace
}  // namespace holdfast
