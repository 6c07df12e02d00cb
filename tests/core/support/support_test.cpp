#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "holdfast/checkpoint.hpp"
#include "resample/coclustering.hpp"
#include "resample/monte_carlo.hpp"
#include "resample/null_tables.hpp"
#include "resample/subsamples.hpp"
#include "scenarios.hpp"
#include "support/exponential.hpp"
#include "support/linalg.hpp"
#include "support/memory.hpp"
#include "support/mirror.hpp"
#include "support/parallel.hpp"
#include "support/statistics.hpp"
#include "support/subspace.hpp"

namespace holdfast {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Threads, VisitEveryIndexOnce) {
  std::vector<int> visits(1000);
  for_each_index(1000, Execution(3), [&](int index) { ++visits[index]; });
  EXPECT_THAT(visits, testing::Each(1));
}

TEST(Threads, VisitEveryIndexOnceInBatchesThatAreNeitherEmptyNorTooLarge) {
  for (const int count : {0, 1, 2, 7, 25, 26, 100, 151}) {
    for (const int threads : {1, 3}) {
      std::vector<int> visits(count);
      for_each_batch(count, 25, Execution(threads), [&](int first, int size) {
        EXPECT_TRUE(size >= 1 && size <= 25);
        for (int& visit : std::span(visits).subspan(first, size)) ++visit;
      });
      EXPECT_THAT(visits, testing::Each(1));
    }
  }
}

TEST(Threads, RethrowTheFailureOfTheLowestIndex) {
  const auto failing = [](int index) {
    if (index >= 7) throw InputError(std::to_string(index));
  };
  EXPECT_THAT([&] { for_each_index(100, Execution(3), failing); }, ThrowsMessage<InputError>(testing::StrEq("7")));
}

TEST(Execution, ReportsProgressWithinItsStageAndCancels) {
  std::vector<double> reports;
  const Execution execution(1, [&](std::string_view, double done) {
    reports.push_back(done);
    return reports.size() < 3;
  });
  EXPECT_THROW(for_each_index(4, execution.stage("half", 0.5, 1), [](int) {}), Cancelled);
  EXPECT_THAT(reports, testing::ElementsAre(0.625, 0.75, 0.875));
}

TEST(Execution, CancelsInsideALongStepOnAllThreads) {
  for (const int threads : {1, 3}) {
    const auto endless = [](int) {
      for (;;) checkpoint(1e5);
    };
    const Watch watch([] { throw Cancelled{}; });
    EXPECT_THROW(for_each_index(8, Execution(threads), endless), Cancelled);
  }
}

TEST(Memory, LimitsTheThreadsAndARefusalSaysWhatWouldFit) {
  const auto bytes = [](double samples) { return samples * memory_budget / 100; };
  const auto threads = [&](Index samples) {
    return within_budget(Execution(8), samples, bytes).each_taking(bytes(10)).threads();
  };
  EXPECT_EQ(threads(100), 1);
  EXPECT_EQ(threads(50), 3);
  EXPECT_THAT([&] { threads(250); }, ThrowsMessage<InputError>(HasSubstr("100 samples would fit")));
}

TEST(Statistics, MatchR) {
  const Vector values{{3, 1, 4, 1, 5, 9, 2, 6}};
  EXPECT_EQ(ranks(values), (Vector{{4, 1.5, 5, 1.5, 6, 8, 3, 7}}));
  EXPECT_DOUBLE_EQ(quantile(values, 0.9), 6.9);
  EXPECT_DOUBLE_EQ(mad(values), 2.9652);
  EXPECT_NEAR(normal_quantile(0.975), 1.959963984540, 1e-11);
}

TEST(Statistics, ExtentFindsEitherEndAndAGapAtAnyPlace) {
  for (int size = 2; size < 20; ++size) {
    for (int at = 0; at < size; ++at) {
      Vector values = Vector::Zero(size);
      values[at] = -2;
      values[(at + 1) % size] = 3;
      const Extent extent = extent_of(values);
      EXPECT_TRUE(extent.low == -2 && extent.high == 3 && extent.is_finite);
      values[at] = std::nan("");
      EXPECT_FALSE(extent_of(values).is_finite);
    }
  }
}

TEST(Exponential, EqualsTheLibrarysOverItsRange) {
  Vector doubles = Vector::LinSpaced(2001, -700, 0);
  Eigen::VectorXf floats = Eigen::VectorXf::LinSpaced(2003, -80, 0);
  const auto worst_error = []<class Values>(Values values) {
    const Vector exact = values.template cast<double>().unaryExpr([](double x) { return std::exp(x); });
    exponentiate(std::span(values.data(), values.size()));
    return (values.template cast<double>().array() / exact.array() - 1).abs().maxCoeff();
  };
  EXPECT_LT(worst_error(doubles), 2e-13);
  EXPECT_LT(worst_error(floats), 1e-5);
}

TEST(Random, SubsetsAreUniform) {
  std::map<Indices, int> seen;
  for (const Indices& subset : draw_subsamples(5, 2, 10000, 1)) ++seen[subset];
  ASSERT_EQ(seen.size(), 10U);
  for (const auto& [subset, count] : seen) EXPECT_NEAR(count, 1000, 110);
}

TEST(Linalg, GramIsTheProductOnAnyThreads) {
  const Matrix table = Random(1, "gram").normals(405, 1030);
  EXPECT_TRUE(row_gram(table).isApprox(table * table.transpose()));
  EXPECT_EQ(row_gram(table), row_gram(table, Execution(3)));
}

TEST(Linalg, MirrorsEverySizeOnAnyThreads) {
  for (const int size : {1, 2, 31, 33, 128, 137, 275}) {
    const Matrix values = (1000 * Random(size, "mirror").normals(size, size)).cwiseAbs().array().round();
    const Matrix expected = values.selfadjointView<Eigen::Lower>();
    Matrix doubled = values;
    mirror_lower(doubled, [&](Index j) { doubled.col(j).tail(size - j) *= 2; }, Execution(3));
    EXPECT_EQ(doubled, 2 * expected);
    Counts counts = values.cast<std::uint16_t>();
    mirror_lower(counts);
    EXPECT_EQ(counts.cast<double>().matrix(), expected);
  }
}

TEST(Linalg, PanelsMultiplyEveryShape) {
  Random random(1, "panels");
  for (int trial = 0; trial < 40; ++trial) {
    const Matrix left = random.normals(1 + random.below(150), 1 + random.below(trial < 36 ? 40 : 1200));
    const Matrix right = random.normals(1 + random.below(150), left.cols());
    const Matrix expected = left.lazyProduct(right.transpose());
    EXPECT_TRUE(inner_products(Panels<double>(left), Panels<double>(right)).isApprox(expected, 1e-13));
    EXPECT_TRUE(inner_products(Panels<float>(left), Panels<float>(right)).isApprox(expected, 1e-5));
  }
}

TEST(Linalg, LeadingEigenpairsFindRepeatedValues) {
  Random random(1, "eigen");
  const Matrix frame = random_centred_frame(150, 149, random);
  Vector values = Vector::LinSpaced(149, 0.8, -1);
  values.head(3).setOnes();
  const Matrix scaled = frame * values.asDiagonal();
  const Matrix symmetric = scaled.lazyProduct(frame.transpose());
  const Eigenpairs found = leading_eigenpairs(product_with(symmetric), 150, 5, -1.01);
  EXPECT_TRUE(found.values.isApprox(values.head(5), 1e-5));
  EXPECT_TRUE(symmetric.lazyProduct(found.vectors).isApprox(found.vectors * found.values.asDiagonal(), 1e-6));
  EXPECT_TRUE(
      leading_eigenpairs(product_with<float>(symmetric), 150, 5, -1.01, 1e-5).values.isApprox(found.values, 1e-5));
}

TEST(NullTables, RotationKeepsMeansAndCovariancesExactly) {
  for (const auto& [samples, features] : {std::pair{70, 5}, {12, 40}, {34, 33}}) {
    Random random(samples, "rotation");
    const Matrix table = scenarios::factors(samples, features, random).array() + 10;
    const Matrix drawn = null_tables(table, NullModel::rotation)(random);
    EXPECT_TRUE(drawn.colwise().mean().isApprox(table.colwise().mean(), 1e-6));
    EXPECT_TRUE(row_gram(centred(drawn).transpose()).isApprox(row_gram(centred(table).transpose()), 1e-5));
    EXPECT_FALSE(centred(drawn).isApprox(centred(table), 0.5));
    const Matrix scores = null_scores(table, NullModel::rotation)(random);
    EXPECT_TRUE(eigenvalues(row_gram(scores)).isApprox(eigenvalues(row_gram(centred(table))), 1e-5));
  }
}

TEST(NullTables, FramesHaveTheMomentsOfAUniformRotation) {
  constexpr int draws = 4000;
  Random random(1, "frames");
  Eigen::ArrayXXd sums = Eigen::ArrayXXd::Zero(6, 5);
  Eigen::ArrayXXd squares = sums;
  for (int draw = 0; draw < draws; ++draw) {
    const Eigen::ArrayXXd frame = random_centred_frame(6, 5, random);
    sums += frame / draws;
    squares += frame.square() / draws;
  }
  EXPECT_LT(sums.abs().maxCoeff(), 0.025);
  EXPECT_LT((squares - 1.0 / 6).abs().maxCoeff(), 0.012);
}

TEST(NullTables, NormalModelsHaveTheCovarianceOnAverage) {
  Random random(1, "normal");
  for (const NullModel model : {NullModel::reverse_pca, NullModel::cholesky}) {
    for (const int features : {4, 15}) {
      const Matrix table = scenarios::factors(10, features, random);
      const NullTables nulls = null_tables(table, model);
      Matrix mean = Matrix::Zero(features, features);
      for (int draw = 0; draw < 2000; ++draw) mean += row_gram(centred(nulls(random)).transpose()) / 2000;
      EXPECT_TRUE(mean.isApprox(row_gram(centred(table).transpose()), 0.05));
    }
  }
}

TEST(MonteCarlo, EveryRankIsTakenOnceWhicheverTableIsObserved) {
  Matrix statistics = Random(1, "ranks").normals(20, 4);
  Indices counts;
  for (int table = 0; table < 20; ++table) {
    statistics.row(0).swap(statistics.row(table));
    counts.push_back(count_as_extreme(statistics));
  }
  EXPECT_THAT(counts, testing::UnorderedElementsAreArray(all_indices(20)));
  EXPECT_EQ(count_as_extreme(Matrix::Ones(20, 4)), 19);
}

TEST(MonteCarlo, ATableThatTiesButForRoundingIsAsExtreme) {
  EXPECT_EQ(count_as_extreme(Matrix{{0.1 + 0.2}, {0.3}, {0.1}, {0}}), 1);
}

TEST(Coclustering, CountsEqualBruteForce) {
  for (const auto& [samples, resamples] : {std::pair{9, 1}, {32, 100}, {33, 700}, {170, 20}, {20, 110}, {21, 90}}) {
    Random random(resamples, "counts");
    Coclustering labels(samples, resamples);
    Eigen::MatrixXi expected = Eigen::MatrixXi::Zero(samples, samples);
    for (int r = 0; r < resamples; ++r) {
      const int size = samples - 2;
      const Indices members = random.subset(samples, size);
      Labels drawn(size);
      for (int& label : drawn) label = random.below(2) * 99;
      labels.record(r, members, drawn);
      for (int pair = 0; pair < size * size; ++pair)
        expected(members[pair / size], members[pair % size]) += drawn[pair / size] == drawn[pair % size];
    }
    EXPECT_EQ(labels.counts().cast<int>().matrix(), expected);
  }
}

TEST(Coclustering, PooledCountsEqualBruteForce) {
  constexpr int samples = 23;
  Random random(1, "pooling");
  Counts counts(samples, samples);
  for (int i = 0; i < samples; ++i) {
    for (int j = 0; j <= i; ++j) counts(i, j) = counts(j, i) = random.below(60000);
  }
  Indices order = all_indices(samples);
  random.shuffle(order);
  for (const int most_rows : {1, 5, 22, 23}) {
    const PairCounts pooled = pair_counts(counts, counts, order, most_rows);
    const int block = (samples + most_rows - 1) / most_rows;
    std::vector<std::uint32_t> expected(pooled.together.size());
    for (int i = 0; i < samples; ++i) {
      for (int j = 0; j <= i; ++j)
        expected.at(i / block * (i / block + 1) / 2 + j / block) += counts(order[i], order[j]);
    }
    EXPECT_EQ(pooled.together, expected);
  }
}

}  // namespace
}  // namespace holdfast
