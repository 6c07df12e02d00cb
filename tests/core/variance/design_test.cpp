// What a design can identify.

#include <gmock/gmock.h>

#include "designs.hpp"

namespace holdfast {
namespace {

using namespace designs;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<std::string> components(const VarianceDesign& design) {
  std::vector<std::string> names;
  for (const ComponentReport& component : describe_design(design).components) names.push_back(component.name);
  return names;
}

VarianceDesign cells(const Indices& cohorts, const Indices& platforms, int replicates) {
  const int n = static_cast<int>(cohorts.size()) * replicates;
  return two_way(factor("c", n, [&](int i) { return cohorts[i / replicates]; }),
                 factor("p", n, [&](int i) { return platforms[i / replicates]; }));
}

TEST(Design, ACrossedDesignSeparatesEveryTerm) {
  const DesignReport report = describe_design(balanced(4, 3, 2));
  EXPECT_THAT(components(balanced(4, 3, 2)), ElementsAre("cohort", "platform", "cohort:platform", "residual"));
  EXPECT_TRUE(report.balanced);
  EXPECT_FALSE(report.components[0].poorly_estimated);
  EXPECT_TRUE(report.components[1].poorly_estimated);
  EXPECT_EQ(report.pairs.at(0).relation, FactorRelation::crossed);
  EXPECT_EQ(report.pairs[0].cells.size(), 12);
  EXPECT_EQ(report.pairs[0].most_replicates, 2);
}

TEST(Design, OneToOneFactorsAreOneSum) {
  const VarianceDesign design = cells({0, 1, 2}, {2, 0, 1}, 3);
  EXPECT_THAT(components(design), ElementsAre("c+p+c:p", "residual"));
  const DesignReport report = describe_design(design);
  EXPECT_EQ(report.pairs[0].relation, FactorRelation::one_to_one);
  EXPECT_EQ(report.pairs[0].empty_cells, 6);
  for (int term = 0; term < 3; ++term) EXPECT_EQ(report.terms[term].fate, TermFate::same_groups);
}

TEST(Design, ANestedFactorJoinsTheInteraction) {
  const VarianceDesign design = cells({0, 1, 2, 3, 4, 5}, {0, 0, 1, 1, 2, 2}, 2);
  EXPECT_THAT(components(design), ElementsAre("c+c:p", "p", "residual"));
  EXPECT_EQ(describe_design(design).pairs[0].relation, FactorRelation::first_in_second);
  EXPECT_TRUE(describe_design(design).balanced);
}

TEST(Design, WithoutReplicatesTheInteractionJoinsTheResidual) {
  EXPECT_THAT(components(balanced(4, 3, 1)), ElementsAre("cohort", "platform", "cohort:platform+residual"));
  EXPECT_EQ(describe_design(balanced(4, 3, 1)).terms[2].fate, TermFate::one_sample_per_level);
}

TEST(Design, OneReplicateIsEnoughToSeparateTheResidual) {
  const auto level = [](int i) { return i % 3000; };
  EXPECT_THAT(components({{factor("donor", 3001, level)}, {{0}}, {}}), ElementsAre("donor", "residual"));
}

TEST(Design, ADisconnectedDesignSeparatesVariancesButIsNotBalanced) {
  const VarianceDesign design = cells({0, 0, 1, 1, 2, 2, 3, 3}, {0, 1, 0, 1, 2, 3, 2, 3}, 2);
  EXPECT_THAT(components(design), ElementsAre("c", "p", "c:p", "residual"));
  EXPECT_EQ(describe_design(design).pairs[0].blocks, 2);
  EXPECT_EQ(describe_design(design).pairs[0].relation, FactorRelation::partly_crossed);
  EXPECT_FALSE(describe_design(design).balanced);
}

TEST(Design, AFactorWithOneLevelIsLeftOut) {
  const VarianceDesign design = cells({0, 1, 2}, {0, 0, 0}, 2);
  EXPECT_THAT(components(design), ElementsAre("c+c:p", "residual"));
  EXPECT_EQ(describe_design(design).terms[1].fate, TermFate::constant);
}

TEST(Design, AFixedCovariateCanAbsorbAFactorOrAnotherCovariate) {
  Random random(1, "covariates");
  const Vector age = random.normals(12, 1);
  const VarianceDesign design{
      {factor("site", 12, [](int i) { return i % 2; }),
       numbers("altitude", Vector::NullaryExpr(12, [](Index i) { return i % 2 ? 300 : 20; })), numbers("years", age),
       numbers("months", 12 * age.array() + 5), numbers("same", Vector::Constant(12, 0.1))},
      {{0}},
      {1, 2, 3, 4}};
  EXPECT_THAT(components(design), ElementsAre("altitude", "years+months", "residual"));
  const DesignReport report = describe_design(design);
  EXPECT_EQ(report.terms[0].fate, TermFate::absorbed);
  EXPECT_EQ(report.terms[2].fate, TermFate::entangled);
  EXPECT_EQ(report.terms[4].fate, TermFate::constant);
}

TEST(Design, TermsTiedWithoutBeingEqualAreOneSumWhateverTheirOrder) {
  // a and b each split one half of `half`, so Ga + Gb = Gcell + Ghalf.
  VarianceDesign design = cells({0, 1, 2, 2}, {0, 0, 1, 2}, 3);
  design.columns.push_back(factor("half", 12, [](int i) { return i / 6; }));
  design.random.push_back({2});
  EXPECT_THAT(components(design), ElementsAre("c+p+c:p+half", "residual"));
  Random random(2, "tied");
  const Matrix table = simulate(design, {1, 1, 1, 1, 1}, 20, random);
  const auto forward = fit(table, design);
  std::ranges::reverse(design.random);
  std::swap(design.columns[0].name, design.columns[1].name);
  const auto backward = fit(table, design);
  for (int j = 0; j < table.cols(); ++j) {
    EXPECT_NEAR(forward.features[j].fractions[0].value(), backward.features[j].fractions[0].value(), 1e-5);
  }
}

TEST(Design, RefusesTermsWhoseSumIsNotIdentified) {
  VarianceDesign design = cells({0, 0, 1}, {0, 1, 0}, 3);
  design.columns.push_back(factor("third", 9, [](int i) { return i < 3; }));
  design.random.push_back({2});
  EXPECT_THAT([&] { std::ignore = describe_design(design); },
              ThrowsMessage<InputError>(HasSubstr("not even their sum")));
}

TEST(Design, SamplesWithMissingMetadataAreLeftOut) {
  VarianceDesign design = balanced(3, 2, 3);
  design.columns[1].values[4].reset();
  EXPECT_THAT(describe_design(design).left_out, ElementsAre(4));
  EXPECT_FALSE(describe_design(design).balanced);
  std::ranges::fill(design.columns[1].values, std::nullopt);
  EXPECT_THAT([&] { std::ignore = describe_design(design); }, ThrowsMessage<InputError>(HasSubstr("\"platform\"")));
}

TEST(Design, RefusesTooManyLevelsAndAnovaWithoutBalance) {
  const VarianceDesign large{
      {factor("a", 9000, [](int i) { return i / 3; }), factor("b", 9000, [](int i) { return i % 2500; })},
      {{0}, {1}},
      {}};
  EXPECT_THAT([&] { std::ignore = describe_design(large); }, ThrowsMessage<InputError>(HasSubstr("at most 2000")));
  Random random(3, "refusal");
  const VarianceDesign design = scattered(3, 3, 30, random);
  EXPECT_THAT([&] { fit(random.normals(30, 2), design, VarianceMethod::anova); },
              ThrowsMessage<InputError>(HasSubstr("unbalanced")));
}

}  // namespace
}  // namespace holdfast
