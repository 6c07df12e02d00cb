#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <magic_enum/magic_enum.hpp>
#include <numbers>

#include "holdfast/inspect.hpp"
#include "pipeline/clean.hpp"
#include "pipeline/prepare.hpp"
#include "pipeline/project.hpp"
#include "pipeline/transform_plan.hpp"
#include "reference.hpp"
#include "support/linalg.hpp"
#include "support/random.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr double gap = std::numeric_limits<double>::quiet_NaN();
constexpr double infinite = std::numeric_limits<double>::infinity();

Matrix golub() { return reference::read_matrix("examples/data/golub.csv"); }
reference::Json answers() { return reference::read_json("tests/reference/consensus/algorithms.json"); }

TEST(Distances, MatchR) {
  for (const auto& [distance, name] : magic_enum::enum_entries<Distance>()) {
    const auto expected = answers()["distances"][name].get<std::vector<double>>();
    const Matrix distances = make_space(golub(), distance).distances;
    EXPECT_TRUE(distances.col(0).isApprox(as_vector(expected), 1e-10)) << name;
    EXPECT_EQ(distances, distances.transpose()) << name;
  }
}

TEST(Distances, EqualBruteForceOnAnyShapeAndThreads) {
  for (int seed = 0; seed < 30; ++seed) {
    Random random(seed, "distances");
    Matrix points = random.normals(3 + random.below(20), 1 + random.below(20)).array() + 1e6;
    points.row(1) = points.row(0);
    const Matrix euclidean = make_space(points, Distance::euclidean, Execution(3)).distances;
    const Matrix manhattan = make_space(points, Distance::manhattan, Execution(3)).distances;
    EXPECT_EQ(euclidean(0, 1), 0);
    for (Index i = 0; i < points.rows(); ++i) {
      const Matrix differences = points.rowwise() - points.row(i);
      EXPECT_TRUE(euclidean.col(i).isApprox(differences.rowwise().norm(), 1e-9));
      EXPECT_TRUE(manhattan.col(i).isApprox(differences.cwiseAbs().rowwise().sum()));
    }
  }
}

TEST(Distances, RefuseWhatIsUndefined) {
  const Matrix flat{{1, 2, 3}, {4, 4, 4}};
  EXPECT_THAT([&] { return make_space(flat, Distance::pearson); }, ThrowsMessage<InputError>(HasSubstr("Sample 2")));
  for (const Matrix& bad : {Matrix{{0, 1}, {2, 0}}, Matrix{{0, -1}, {-1, 0}}, Matrix{{0, gap}, {gap, 0}}}) {
    EXPECT_THAT([&] { return space_of_distances(bad); }, ThrowsMessage<InputError>(HasSubstr("Row 2, column 1")));
  }
}

TEST(Projection, IsPrincipalComponentsForEuclideanDistances) {
  const Projection projection = project(make_space(golub(), Distance::euclidean));
  const reference::Json pca = answers()["pca"];
  const auto expected = pca["x"].get<std::vector<double>>();
  EXPECT_TRUE(as_vector(projection.x).cwiseAbs().isApprox(as_vector(expected).cwiseAbs(), 1e-8));
  EXPECT_NEAR(projection.x_share, pca["shares"][0], 1e-10);
  EXPECT_NEAR(projection.y_share, pca["shares"][1], 1e-10);
}

TEST(Projection, EqualsTheFullDecompositionOfTheInnerProducts) {
  for (const Distance distance : {Distance::euclidean, Distance::manhattan, Distance::pearson}) {
    for (const int features : {3, 70}) {
      const Space space = make_space(Random(features, "projection").normals(90, features), distance);
      const Matrix gram = gram_of(space);
      const Eigenpairs exact = eigenpairs(gram);
      const Projection projection = project(space);
      EXPECT_NEAR(projection.y_share, exact.values[1] / gram.trace(), 1e-10);
      const Vector expected = std::sqrt(exact.values[1]) * exact.vectors.col(1).cwiseAbs();
      EXPECT_TRUE(as_vector(projection.y).cwiseAbs().isApprox(expected, 1e-5));
    }
  }
}

TEST(Features, FiltersPickWhatRPicks) {
  EXPECT_EQ(select_features(golub(), 20, Filter::variance), answers()["top"]["variance"].get<Indices>());
  EXPECT_EQ(select_features(golub(), 20, Filter::mad), answers()["top"]["mad"].get<Indices>());
  EXPECT_EQ(select_features(Matrix{{100, 1}, {110, 3}}, 1, Filter::cv), Indices{1});
}

TEST(Features, ScalingsHaveTheirClosedForms) {
  const Matrix table{{1}, {2}, {6}};
  const auto last = [&](Scale scale) { return fit_features(table, {.scale = scale}).apply(table)(2, 0); };
  EXPECT_DOUBLE_EQ(last(Scale::none), 6);
  EXPECT_DOUBLE_EQ(last(Scale::center), 3);
  EXPECT_DOUBLE_EQ(last(Scale::zscore), 3 / std::sqrt(7));
  EXPECT_DOUBLE_EQ(last(Scale::robust), 4 / 1.4826);
  EXPECT_DOUBLE_EQ(last(Scale::range), 1);
}

TEST(Clean, DropsMostlyMissingAndConstantFeaturesAndFillsTheRest) {
  Matrix table{{1, gap, 7, 5}, {gap, gap, 7, 6}, {3, gap, 7, infinite}, {10, 1, 7, 8}};
  EXPECT_EQ(inspect(table).missing, 5);
  const Preparation report = clean(table, Transform::none, 0.5);
  EXPECT_EQ(table, (Matrix{{1, 5}, {3, 6}, {3, 6}, {10, 8}}));
  EXPECT_EQ(report.features, (Indices{0, 3}));
  EXPECT_EQ(std::tie(report.dropped_missing, report.dropped_constant, report.imputed), std::tuple(1, 1, 2));
}

TEST(Clean, RefusesWhatCannotBeClustered) {
  const auto message = [](const Matrix& table, const PipelineOptions& options, const char* part) {
    EXPECT_THAT([&] { return prepare(table, options); }, ThrowsMessage<InputError>(HasSubstr(part)));
  };
  message(Matrix::Ones(5, 3), {}, "No feature is left");
  message(Matrix{{1, 2}, {gap, gap}, {3, 5}}, {}, "Sample 2 has no value");
  message(Matrix{{1, 2}, {-1, 3}}, {.transform = Transform::log2}, "negative");
  message(Matrix{{1, 2}, {0, 0}}, {.transform = Transform::log_counts}, "Sample 2 has no counts");
}

TEST(Clean, NormalisedCountsDoNotDependOnDepth) {
  Matrix counts{{1, 3, 4}, {2, 6, 8}, {4, 12, 16}};
  apply_transform(counts, Transform::log_counts);
  EXPECT_TRUE(counts.isApprox(Eigen::RowVector3d(std::log2(3), std::log2(7), std::log2(9)).replicate(3, 1)));
}

TEST(Prepare, GivesTheSameSpaceWithoutHoldingTheTable) {
  Random random(1, "selected");
  // Wide enough to be read in several blocks.
  Matrix table = (2 * random.normals(30, 2500).array() + 4).exp().round();
  for (int hole = 0; hole < 3000; ++hole) table(random.below(30), random.below(2500)) = gap;
  table.col(1093).setConstant(gap);
  table.middleCols(5, 20).setZero();
  for (int round = 0; round < 30; ++round) {
    const PipelineOptions options{.transform = magic_enum::enum_value<Transform>(round % 3),
                                  .top = random.below(4) * 1000,
                                  .filter = magic_enum::enum_value<Filter>(random.below(3)),
                                  .scale = round % 6 == 5 ? std::nullopt : magic_enum::enum_cast<Scale>(round % 6)};
    const Prepared whole = prepare(table, options);
    const Prepared selected = prepare_selected(table, options);
    EXPECT_EQ(selected.report.features, whole.report.features);
    EXPECT_EQ(selected.report.imputed, whole.report.imputed);
    EXPECT_EQ(selected.rule.scale, whole.rule.scale);
    EXPECT_TRUE(selected.space.distances.isApprox(whole.space.distances, 1e-13)) << round;
  }
}

TEST(Auto, RecognisesCountsIntensitiesAndMixedUnits) {
  Random random(1, "auto");
  const Matrix logged = 2 * random.normals(20, 3000).array() + 6;
  const Matrix intensities = (logged * std::numbers::ln2).array().exp();
  EXPECT_EQ(choose_transform(intensities), Transform::log2);
  EXPECT_EQ(choose_transform(Matrix(intensities.array().round())), Transform::log_counts);
  EXPECT_EQ(choose_transform(Matrix(logged.cwiseAbs())), Transform::none);
  EXPECT_EQ(choose_transform(Matrix(intensities.leftCols(5))), Transform::none);

  const Preparation wide = prepare(logged, {}).report;
  EXPECT_EQ(std::tie(wide.top, wide.scale), std::tuple(2000, Scale::none));
  Matrix clinical = logged.leftCols(4);
  EXPECT_EQ(prepare(clinical, {}).report.scale, Scale::none);
  clinical.col(0) *= 100;
  EXPECT_EQ(prepare(clinical, {}).report.scale, Scale::zscore);
}

}  // namespace
}  // namespace holdfast
