#include "resample/rotation.hpp"

#include <gtest/gtest.h>

#include "resample/null_spaces.hpp"
#include "resample/null_tables.hpp"
#include "scenarios.hpp"
#include "support/linalg.hpp"
#include "support/subspace.hpp"

namespace holdfast {
namespace {

Matrix as_matrix(const Rotation& rotation, Index samples) {
  Matrix matrix = Matrix::Identity(samples, samples);
  rotation.apply(matrix);
  return matrix;
}

double kurtosis(const Matrix& values) {
  return values.array().pow(4).mean() / std::pow(values.array().square().mean(), 2);
}

TEST(Rotation, IsOrthogonalKeepsTheMeanAndHasItsInverse) {
  for (const int samples : {9, 40, 203}) {
    Random random(samples, "rotation");
    const Rotation rotation(samples, random);
    const Matrix matrix = as_matrix(rotation, samples);
    EXPECT_TRUE(row_gram(matrix).isIdentity(1e-5));
    EXPECT_TRUE(matrix.rowwise().sum().isOnes(1e-5));
    EXPECT_TRUE(as_matrix(rotation.inverse(), samples).isApprox(matrix.transpose(), 1e-5));
  }
}

TEST(Rotation, TurnsSpikesAndGroupsIntoNormalScores) {
  constexpr int samples = 1000;
  Random random(1, "mixing");
  Matrix start(samples, 2);
  for (int i = 0; i < samples; ++i) start.row(i) << (i == 7 ? 1 : 0), i % 2;
  start = centred(start).colwise().normalized();
  Eigen::Array2d kurtoses = Eigen::Array2d::Zero();
  Eigen::Array2d overlaps = kurtoses;
  for (int draw = 0; draw < 200; ++draw) {
    Matrix turned = start;
    for (int leg = 0; leg < 2; ++leg) Rotation(samples, random).apply(turned);
    for (const int c : {0, 1}) {
      kurtoses[c] += kurtosis(turned.col(c)) / 200;
      overlaps[c] += std::pow(turned.col(c).dot(start.col(c)), 2) * (samples - 1) / 200;
    }
  }
  // A uniform rotation gives 3 and 1.
  EXPECT_LT((kurtoses - 3).abs().maxCoeff(), 0.06);
  EXPECT_LT((overlaps - 1).abs().maxCoeff(), 0.3);
}

TEST(Rotation, OfALargeTableKeepsItsMeansAndCovariancesOnAnyScale) {
  Random random(1, "large");
  const Matrix table = 1e60 * (scenarios::factors(210, 205, random).array() + 10);
  const Matrix drawn = null_tables(table, NullModel::rotation)(random);
  EXPECT_TRUE(drawn.colwise().mean().isApprox(table.colwise().mean(), 1e-6));
  EXPECT_TRUE(smaller_gram(centred(drawn)).isApprox(smaller_gram(centred(table)), 1e-5));
  EXPECT_GT((drawn - table).norm(), 1.3 * centred(table).norm());
}

TEST(Rotation, OfDistancesKeepsTheirEigenvaluesAndFlattensAGradient) {
  Random random(1, "distances");
  const Matrix points = centred(1e40 * scenarios::factors(210, 220, random));
  const Matrix gram = row_gram(points);
  for (const NullModel model : {NullModel::rotation, NullModel::gradient}) {
    const NullSpaces nulls = euclidean_nulls(points, [&] { return row_gram(points); }, model, Algorithm::pam, 1);
    const Space space = nulls(random);
    EXPECT_EQ(space.distances, space.distances.transpose());
    EXPECT_TRUE(eigenvalues(gram_of(space)).isApprox(eigenvalues(gram), 1e-5));
    double mean = 0;
    for (int draw = 0; draw < 10; ++draw)
      mean += kurtosis(leading_eigenpairs(product_with(gram_of(nulls(random))), 210, 1).vectors) / 10;
    EXPECT_NEAR(mean, model == NullModel::gradient ? 1.8 : 3, 0.3);
  }
}

TEST(NullSpaces, OfALargeNormalModelEqualThoseInDoublePrecisionOnAnyScale) {
  for (const double scale : {1e-40, 1.0, 1e40}) {
    const Matrix points = scale * Random(1, "normal").normals(205, 210);
    Random rough(2, "null");
    Random exact = rough;
    const Space found = euclidean_nulls(points, {}, NullModel::reverse_pca, Algorithm::pam, 1)(rough);
    const Space expected = make_space(null_scores(points, NullModel::reverse_pca)(exact), Distance::euclidean);
    EXPECT_LT((found.distances - expected.distances).cwiseAbs().maxCoeff(), 1e-5 * expected.distances.mean());
  }
}

}  // namespace
}  // namespace holdfast
