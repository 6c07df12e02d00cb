// The fast likelihood against its definition, and the search against many restarts.

#include <gtest/gtest.h>

#include <numbers>
#include <set>

#include "restarts.hpp"
#include "support/linalg.hpp"

namespace holdfast {
namespace {

using namespace designs;

/// -2 log likelihood from the full covariance matrix.
double dense_criterion(const mixed::Model& model, const Matrix& covariates, const Vector& y, const Vector& variances,
                       bool restricted) {
  const int n = model.samples();
  Matrix covariance = variances[variances.size() - 1] * Matrix::Identity(n, n);
  for (int k = 0; const mixed::Grouping& term : model.random) {
    covariance +=
        variances[k++] * Matrix::NullaryExpr(n, n, [&](int i, int j) { return term.level(i) == term.level(j); });
  }
  const Index p = covariates.cols() + 1;
  Matrix columns(n, p + 1);
  columns << Vector::Ones(n), covariates, y;
  const Vector diagonal = triangular_factor(whiten(covariance, columns)).diagonal();
  const double log_determinant = -2 * whiten(covariance, Matrix::Identity(n, n)).diagonal().array().log().sum();
  const double fixed =
      2 * diagonal.head(p).array().log().sum() - static_cast<double>(p) * std::log(2 * std::numbers::pi);
  return n * std::log(2 * std::numbers::pi) + log_determinant + diagonal[p] * diagonal[p] + (restricted ? fixed : 0);
}

std::vector<VarianceDesign> varied_designs(Random& random) {
  VarianceDesign with_covariates = scattered(4, 3, 40, random);
  with_covariates.columns.push_back(numbers("age", 50 + 10 * random.normals(40, 1).array()));
  with_covariates.columns.push_back(factor("sex", 40, [&](int) { return random.below(3); }));
  with_covariates.fixed = {2, 3};
  VarianceDesign only_fixed = with_covariates;
  only_fixed.random.clear();
  VarianceDesign two_eliminated = donors(30, 90, 3, random);
  two_eliminated.random.push_back({0, 1});
  two_eliminated.columns.push_back(numbers("age", random.normals(90, 1)));
  two_eliminated.fixed = {3};
  return {scattered(3, 3, 25, random), donors(20, 50, 5, random), with_covariates, only_fixed, two_eliminated};
}

void expect_derivatives(mixed::Likelihood& likelihood, const Vector& variances) {
  const auto at = [&](Vector point) {
    EXPECT_TRUE(likelihood.evaluate(point, false));
    return likelihood.criterion();
  };
  const mixed::Expansion exact = at(variances);
  for (Index k = 0; k < variances.size(); ++k) {
    // One-sided, of second order, since a variance may be zero.
    const double h = 2e-5;
    const mixed::Expansion near = at(variances + h * Vector::Unit(variances.size(), k));
    const mixed::Expansion far = at(variances + 2 * h * Vector::Unit(variances.size(), k));
    EXPECT_NEAR((4 * near.value - far.value - 3 * exact.value) / (2 * h), exact.gradient[k],
                1e-4 * exact.gradient.norm());
    const Vector column = (4 * near.gradient - far.gradient - 3 * exact.gradient) / (2 * h);
    EXPECT_LT((column - exact.hessian.col(k)).norm(), 1e-4 * exact.hessian.norm());
  }
}

TEST(Likelihood, EqualsItsDefinitionAndHasExactDerivatives) {
  Random random(1, "likelihood");
  std::set<std::size_t> eliminations;
  for (const VarianceDesign& design : varied_designs(random)) {
    const mixed::Terms terms = mixed::make_terms(design);
    const mixed::Model model = mixed::identify(terms).value();
    eliminations.insert(mixed::ColumnPlan(model).eliminated.size());
    for (int trial = 0; trial < 12; ++trial) {
      const bool restricted = trial % 2 == 0;
      const Vector y = random.normals(terms.samples(), 1);
      Vector variances(model.parameters());
      for (double& variance : variances) variance = random.uniform() < 0.3 ? 0 : std::exp(random.normal());
      variances[variances.size() - 1] = 0.5 + random.uniform();
      mixed::Likelihood likelihood(model, restricted);
      likelihood.set_feature(y);
      ASSERT_TRUE(likelihood.evaluate(variances, false));
      EXPECT_NEAR(likelihood.criterion().value + likelihood.constant(1),
                  dense_criterion(model, terms.covariates, y, variances, restricted), 1e-8);
      expect_derivatives(likelihood, variances);
    }
  }
  EXPECT_EQ(eliminations, (std::set<std::size_t>{0, 1, 2}));
}

TEST(Search, IsAsGoodAsThirtyRestarts) {
  for (int trial = 0; trial < 24; ++trial) {
    Random random(2, "restarts", trial);
    const VarianceDesign design = scattered(3 + trial % 4, 2 + trial % 3, 20 + 2 * trial, random);
    const mixed::Model model = mixed::identify(mixed::make_terms(design)).value();
    const Matrix table = simulate(design, {0.5, 0.2, 0.3, 1}, 10, random);
    const bool restricted = trial % 2 == 0;
    const auto result = fit(table, design, restricted ? VarianceMethod::reml : VarianceMethod::ml);
    for (int j = 0; j < table.cols(); ++j) {
      EXPECT_LT(result.features[j].criterion.value(),
                best_of_restarts(model, table.col(j), restricted, 30, random) + 1e-6);
    }
  }
}

TEST(Search, TestsEachComponentAgainstTheModelWithoutIt) {
  Random random(3, "tests");
  const VarianceDesign design = scattered(6, 4, 70, random);
  const Matrix table = simulate(design, {1, 0.3, 0.3, 1}, 20, random);
  const auto full = fit(table, design);
  for (int k = 0; k < 3; ++k) {
    VarianceDesign smaller = design;
    smaller.random.erase(smaller.random.begin() + k);
    const auto without = fit(table, smaller);
    for (int j = 0; j < table.cols(); ++j) {
      const double rise = std::max(0.0, *without.features[j].criterion - *full.features[j].criterion);
      const double expected = full.features[j].variances[k] == 0 ? 1 : 0.5 * std::erfc(std::sqrt(rise / 2));
      EXPECT_NEAR(full.features[j].p[k].value(), expected, 1e-3 * expected);
    }
  }
}

TEST(Search, CopesWithVariancesFarAboveTheResidual) {
  Random random(4, "extreme");
  const VarianceDesign design = balanced(6, 5, 3);
  for (const std::vector<double>& variances : {std::vector{1e7, 1.0, 1.0, 1.0}, {1e6, 1e6, 1e6, 1}, {1, 1e7, 1, 1}}) {
    const Matrix table = simulate(design, variances, 20, random);
    const auto moments = fit(table, design, VarianceMethod::anova);
    const auto reml = fit(table, design, VarianceMethod::reml, true);
    for (int j = 0; j < table.cols(); ++j) {
      if (moments.features[j].status != FitStatus::ok) continue;
      for (int c = 0; c < 4; ++c) {
        const double expected = *moments.features[j].variances[c];
        EXPECT_NEAR(reml.features[j].variances[c].value(), expected, 1e-4 * (expected + 1));
        EXPECT_GT(reml.features[j].intervals.value()[c].upper.value(), expected);
      }
    }
  }
}

}  // namespace
}  // namespace holdfast
