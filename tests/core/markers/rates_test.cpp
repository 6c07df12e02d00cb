// A small part of the study. The limits leave room for the chance error of this few tables.

#include <gtest/gtest.h>

#include "cases.hpp"
#include "reference.hpp"

namespace holdfast::cases {
namespace {

TEST(StudyOfMarkers, TheGateStaysShutOnOnePopulation) {
  std::vector<Case> nulls = gated_nulls();
  std::erase_if(nulls, [](const Case& null) { return null.name == "gradient"; });
  for (const Algorithm algorithm : {Algorithm::ward, Algorithm::kmeans, Algorithm::pam}) {
    double any = 0;
    double any_naive = 0;
    for (Case& null : nulls) {
      null.options.pipeline.algorithm = algorithm;
      const Rates rates = measure(null, 5, 1);
      any += rates.any / nulls.size();
      any_naive += rates.any_naive / nulls.size();
    }
    EXPECT_LE(any, 0.11);
    EXPECT_GE(any_naive, 0.4);
  }
}

TEST(StudyOfMarkers, ShiftedFeaturesAreFoundEvenWithAClusterTooMany) {
  for (const int k : {2, 3}) {
    Case shifted = shifted_by(2, k);
    shifted.options.pipeline.algorithm = Algorithm::ward;
    const Rates rates = measure(shifted, 10, 1);
    EXPECT_GE(rates.power, 0.95);
    EXPECT_LE(rates.false_share, 0.09);
  }
}

TEST(StudyOfMarkers, OtherMethodsHoldTheirLevel) {
  for (const Case& null : other_nulls()) {
    // The features of one table err together, so only many tables show a level. The widest are left to the study.
    if (null.name.starts_with("weak factors")) continue;
    const bool quick = null.options.method == MarkerMethod::selective;
    EXPECT_LE(measure(null, quick ? 60 : 10, 1).rejected, 0.11) << title(null);
  }
}

TEST(StudyOfMarkers, SelectiveIntervalsCoverTheTrueDifference) {
  int covered = 0;
  constexpr int tables = 600;
  const Matrix means = shift_odd_samples(Matrix::Zero(30, 3), 1, 2);
  for (int index = 0; index < tables; ++index) {
    const MarkersOptions options{.pipeline = {.algorithm = index % 2 == 0 ? Algorithm::ward : Algorithm::kmeans},
                                 .method = MarkerMethod::selective,
                                 .noise = {.sigma = 1}};
    const MarkersResult result = markers(means + Random(1, "cover", index).normals(30, 3), options, {});
    const auto clusters = clusters_of(result.labels);
    const double truth = means.col(0)(clusters[0]).mean() - means.col(0)(clusters[1]).mean();
    const OpenRange interval = result.tests[0].conditioning->interval.value_or(OpenRange{});
    covered += interval.low.value_or(truth) <= truth && truth <= interval.high.value_or(truth) ? 1 : 0;
  }
  EXPECT_NEAR(covered, 0.95 * tables, 16);
}

TEST(Markers, GolubHasManyUnderWard) {
  const Matrix golub = reference::read_matrix("examples/data/golub.csv");
  EXPECT_GE(distinct_markers(markers(golub, {.pipeline = {.algorithm = Algorithm::ward}, .k = 2}, {})), 100);
  EXPECT_GE(distinct_markers(markers(golub, {.pipeline = {.algorithm = Algorithm::ward}, .k = 3}, {})), 240);
}

}  // namespace
}  // namespace holdfast::cases
