#include "holdfast/stability.hpp"

#include <gmock/gmock.h>

#include "cluster/assign.hpp"
#include "scenarios.hpp"
#include "stability/draws.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Matrix column(const std::vector<double>& values) { return as_vector(values); }

Matrix planted(double shift, Index samples = 40, Index features = 20) {
  Random random(3, "table");
  return scenarios::planted(shift, random, samples, features, 4);
}

StabilityOptions with_k(int k, Algorithm algorithm = Algorithm::pam) {
  StabilityOptions options;
  options.k = k;
  options.algorithms = {algorithm};
  options.resamples = 30;
  return options;
}

void expect_refusal(const Matrix& table, const StabilityOptions& options, const std::string& words) {
  EXPECT_THAT([&] { (void)stability(table, options); }, ThrowsMessage<InputError>(HasSubstr(words)));
}

TEST(Draws, SubsamplesHaveTheUsualSize) {
  for (const auto& [samples, k, fraction, size] :
       {std::tuple{9, 3, 0.8, 8}, {38, 3, 0.8, 31}, {10, 2, 0.7, 7}, {10, 6, 0.3, 7}, {4, 2, 0.8, 3}, {6, 2, 1.0, 6}}) {
    EXPECT_THAT(draw_resamples({Perturbation::subsample, fraction, {}, {}}, samples, k, 5, 1),
                Each(testing::SizeIs(size)));
  }
}

TEST(Draws, ABootstrapHoldsAboutTwoThirds) {
  double held = 0;
  for (const Indices& members : draw_resamples({Perturbation::bootstrap, 1, {}, {}}, 200, 2, 100, 1)) {
    EXPECT_EQ(std::ranges::adjacent_find(members), members.end());
    held += static_cast<double>(members.size()) / (200 * 100);
  }
  EXPECT_NEAR(held, 1 - std::pow(1 - 1.0 / 200, 200), 0.01);
}

TEST(Draws, DonorsStayWholeAndOneIsLeftOut) {
  const Labels donors = {7, 7, 2, 2, 2, 5, 5, 7, 0, 0};
  for (const Indices& members : draw_resamples({Perturbation::subsample, 0.8, donors, {}}, 10, 2, 30, 1)) {
    std::map<int, int> held;
    for (const int sample : members) ++held[donors[sample]];
    EXPECT_EQ(held.size(), 3U);
    for (const auto& [donor, count] : held) EXPECT_EQ(count, std::ranges::count(donors, donor));
  }
}

TEST(Stability, ClearGroupsAreStableUnderEveryPerturbationAndAlgorithm) {
  for (const Perturbation perturbation : {Perturbation::subsample, Perturbation::bootstrap, Perturbation::noise}) {
    StabilityOptions options;
    options.algorithms = {Algorithm::pam, Algorithm::kmeans, Algorithm::ward, Algorithm::spectral, Algorithm::mixture};
    options.resampling.perturbation = perturbation;
    options.resamples = 20;
    const StabilityReport report = stability(planted(3, 60), options);
    EXPECT_EQ(report.k, 4);
    for (const AlgorithmStability& found : report.specifications) {
      EXPECT_EQ(found.status, StabilityStatus::stable);
      EXPECT_GT(found.mean_ari, 0.97);
      EXPECT_THAT(found.ari_with, Each(1));
    }
  }
}

TEST(Stability, NoiseOnlyIsForReview) {
  EXPECT_EQ(stability(planted(0), with_k(4)).specifications[0].status, StabilityStatus::review);
}

TEST(Stability, SmallNoiseSwitchesNoSignAndLargeNoiseDoes) {
  const Matrix table = column({-1.1, -1, -0.95, -0.9, -0.9, 0.9, 0.9, 0.95, 1, 1.1});
  StabilityOptions options = with_k(2);
  options.resampling.perturbation = Perturbation::noise;
  options.noise = 0.02;
  EXPECT_EQ(stability(table, options).specifications[0].min_ari, 1);
  options.noise = 1;
  EXPECT_LT(stability(table, options).specifications[0].mean_ari, 0.7);
}

TEST(Stability, ASingletonHasNoStabilityAndCountsAsUnstable) {
  const AlgorithmStability found = stability(column({0, 0.1, 0.2, 0.25, 0.3, 99}), with_k(2)).specifications[0];
  EXPECT_FALSE(found.sample_stability[5]);
  EXPECT_FALSE(found.by_sample[5].stable);
  EXPECT_EQ(found.by_sample[5].silhouette, 0);
  EXPECT_EQ(found.status, StabilityStatus::stable);
  EXPECT_DOUBLE_EQ(found.share_stable, 5.0 / 6);
  EXPECT_EQ(found.by_cluster[1].absent, 30 - found.by_sample[5].drawn);
}

TEST(Stability, PairsNeverDrawnTogetherAreLeftOut) {
  StabilityOptions options = with_k(2);
  options.resampling.given = {{0, 1, 3}, {0, 1, 4}};
  options.min_coverage = 0;
  const Matrix table = column({0, 1, 2, 10, 11, 12});
  const AlgorithmStability found = stability(table, options).specifications[0];
  EXPECT_THAT(found.sample_stability, ElementsAre(1, 1, Maybe(), Maybe(), Maybe(), Maybe()));
  EXPECT_FALSE(found.by_sample[2].representative_rate);
  options.resampling.given = {{0, 1, 3}, {1, 2, 4}, {0, 2, 5}};
  options.min_coverage = 0.5;
  EXPECT_EQ(stability(table, options).specifications[0].status, StabilityStatus::undetermined);
}

TEST(Stability, TiedRepresentativesGoToTheLowestRank) {
  StabilityOptions options = with_k(2);
  options.id_ranks = {2, 0, 1, 4, 3};
  const AlgorithmStability found = stability(column({0, 0, 0, 5, 6}), options).specifications[0];
  EXPECT_EQ(found.by_cluster[0].representative, 1);
  EXPECT_EQ(found.by_cluster[1].representative, 4);
}

TEST(Stability, TiesAndDuplicatesGiveNumbersInRange) {
  for (int seed = 0; seed < 44; ++seed) {
    Random random(seed, "ties");
    Matrix table = random.normals(7 + seed % 9, 2).array().round().cwiseMin(1).cwiseMax(0);
    table.topRows(3) << 0, 0, 0, 1, 1, 1;
    StabilityOptions options = with_k(2 + seed % 2, static_cast<Algorithm>(seed % 11));
    options.resampling.perturbation = static_cast<Perturbation>(seed % 3);
    const AlgorithmStability found = stability(table, options).specifications[0];
    for (const double ari : found.by_resample.ari) EXPECT_LE(std::abs(ari), 1);
    for (const Maybe width : found.by_resample.silhouette) EXPECT_LE(std::abs(width.value_or(0)), 1);
    for (const ClusterRecord& cluster : found.by_cluster) EXPECT_LE(std::abs(cluster.jaccard - 0.5), 0.5);
    EXPECT_THAT(found.representatives.sample, Each(testing::Ge(0)));
    for (const Maybe value : found.sample_stability) EXPECT_LE(std::abs(value.value_or(0.5) - 0.5), 0.5);
  }
}

TEST(Stability, AnAlgorithmDoesNotDependOnTheOthers) {
  StabilityOptions options = with_k(4, Algorithm::kmeans);
  const AlgorithmStability alone = stability(planted(0.5), options).specifications[0];
  options.algorithms = {Algorithm::ward, Algorithm::kmeans};
  EXPECT_EQ(stability(planted(0.5), options).specifications[1].sample_stability, alone.sample_stability);
}

TEST(Stability, RefusesWhatItCannotTest) {
  expect_refusal(column({1, 2, 3}), with_k(2), "at least 4 samples");
  expect_refusal(column({1, 2, 3, 4, 5}), with_k(4), "from 2 to 3");
  expect_refusal(column({1, 1, 1, 2, 2, 2}), with_k(3), "Only 2 of the samples differ");
  StabilityOptions options = with_k(2);
  options.resampling.donors = {0, 0, 0, 0};
  expect_refusal(column({1, 2, 3, 4}), options, "same donor");
  options.resampling = {Perturbation::subsample, 0.8, {}, {{0, 1}}};
  expect_refusal(column({1, 2, 3, 4}), options, "more samples than");
  expect_refusal(Matrix::Zero(30000, 1), with_k(2), "samples would fit");
}

TEST(Stability, ThreadsChangeNothing) {
  for (const Perturbation perturbation : {Perturbation::subsample, Perturbation::noise}) {
    StabilityOptions options = with_k(4);
    options.algorithms = {Algorithm::pam, Algorithm::kmeans, Algorithm::average};
    options.resampling.perturbation = perturbation;
    const StabilityReport one = stability(planted(0.5), options);
    const StabilityReport three = stability(planted(0.5), options, Execution(3));
    for (std::size_t a = 0; a < options.algorithms.size(); ++a) {
      EXPECT_EQ(one.specifications[a].sample_stability, three.specifications[a].sample_stability);
      EXPECT_EQ(one.specifications[a].mean_ari, three.specifications[a].mean_ari);
    }
  }
}

TEST(Assign, ScalingChangesTheNearestCentre) {
  Matrix points(3, 2);
  points << 0, 0, 10, 1, 4, 0.8;
  const auto assigned = [](const Matrix& table) {
    return assign_rest(make_space(table, Distance::euclidean), Algorithm::kmeans, Indices{0, 1}, Labels{0, 1})[2];
  };
  EXPECT_EQ(assigned(points), 0);
  EXPECT_EQ(assigned(points * Eigen::Vector2d(1 / 10.0, 1 / 0.2).asDiagonal()), 1);
}

TEST(Assign, EachAlgorithmHasItsOwnNearest) {
  // The wide cluster has medoid 1, mean 3 and nearest member 8. The tight one lies at 12.
  const Space space = make_space(column({0, 1, 8, 11.9, 12, 12.1, 6.2, 7, 9}), Distance::euclidean);
  const auto assigned = [&](Algorithm algorithm) {
    const Labels labels = assign_rest(space, algorithm, all_indices(6), Labels{0, 0, 0, 1, 1, 1});
    return Labels(labels.begin() + 6, labels.end());
  };
  EXPECT_THAT(assigned(Algorithm::pam), ElementsAre(0, 1, 1));
  EXPECT_THAT(assigned(Algorithm::kmeans), ElementsAre(0, 0, 1));
  EXPECT_THAT(assigned(Algorithm::average), ElementsAre(0, 0, 1));
  EXPECT_THAT(assigned(Algorithm::single), ElementsAre(0, 0, 0));
  EXPECT_THAT(assigned(Algorithm::complete), ElementsAre(1, 1, 1));
  EXPECT_THAT(assigned(Algorithm::mixture), ElementsAre(0, 0, 0));
}

}  // namespace
}  // namespace holdfast
