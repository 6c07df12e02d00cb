#include "sources/decomposition.hpp"

#include <gtest/gtest.h>

#include <map>

#include "cluster/partition.hpp"
#include "support/random.hpp"

namespace holdfast {
namespace {

struct RandomDesign {
  Indices levels;
  int replicates;
  int samples;
  std::vector<Labels> runs;

  explicit RandomDesign(Random random) : replicates(1 + random.below(3)), samples(2 + random.below(17)) {
    int count = replicates;
    for (int factor = random.below(4); factor < 4; ++factor) count *= levels.emplace_back(1 + random.below(3));
    runs.assign(count, Labels(samples));
    for (Labels& labels : runs) std::ranges::generate(labels, [&] { return random.below(3); });
  }

  [[nodiscard]] Matrix decompose() const {
    FactorialLabels design(samples, levels, replicates);
    for (int run = 0; run < design.runs(); ++run) design.record(run, runs[run]);
    return design.decompose({});
  }

  /// Each run's mean over the runs that have its levels of the factors in `set`.
  [[nodiscard]] Vector conditional_means(const Vector& values, Index set) const {
    std::map<Indices, Indices> cells;
    for (int run = 0; run < values.size(); ++run) {
      Indices key;
      for (int factor = 0, rest = run / replicates; const int count : levels) {
        if ((set >> factor++ & 1) != 0) key.push_back(rest % count);
        rest /= count;
      }
      cells[key].push_back(run);
    }
    Vector means(values.size());
    for (const auto& [key, cell] : cells) means(cell).setConstant(values(cell).mean());
    return means;
  }

  /// The textbook way, for one pair: an effect is a conditional mean less every effect that it contains.
  [[nodiscard]] Vector brute_force(int i, int j) const {
    Vector together(runs.size());
    for (Index run = 0; const Labels& labels : runs) together[run++] = labels[i] == labels[j] ? 1 : 0;
    Matrix effects(together.size(), Index{1} << levels.size());
    for (Index set = 0; set < effects.cols(); ++set) {
      effects.col(set) = conditional_means(together, set);
      for (Index part = 0; part < set; ++part) {
        if ((part & set) == part) effects.col(set) -= effects.col(part);
      }
    }
    effects.col(0) = together - effects.rowwise().sum();
    return effects.cwiseAbs2().colwise().mean();
  }
};

TEST(Decomposition, EqualsBruteForceOverPairs) {
  for (int seed = 0; seed < 25; ++seed) {
    const RandomDesign design(Random(seed, "design"));
    const Matrix found = design.decompose();
    Matrix expected = Matrix::Zero(found.rows(), found.cols());
    for (int i = 0; i < design.samples; ++i) {
      for (int j = 0; j < i; ++j) {
        const Vector pair = design.brute_force(i, j) / (design.samples - 1);
        expected.col(i) += pair;
        expected.col(j) += pair;
      }
    }
    EXPECT_LT((found - expected).cwiseAbs().maxCoeff(), 1e-14) << seed;
    EXPECT_GE(found.minCoeff(), 0);
  }
}

TEST(Decomposition, SumsToTheTotalFromContingencyTables) {
  for (int seed = 100; seed < 120; ++seed) {
    const RandomDesign design(Random(seed, "design"));
    const auto runs = static_cast<double>(design.runs.size());
    const double pairs = design.samples * (design.samples - 1) / 2.0;
    double total = 0;
    for (const Labels& one : design.runs) {
      total += pairs_within(contingency(one, one)) / pairs / runs;
      for (const Labels& other : design.runs) total -= pairs_within(contingency(one, other)) / pairs / runs / runs;
    }
    EXPECT_NEAR(design.decompose().colwise().sum().mean(), total, 1e-12) << seed;
  }
}

TEST(Decomposition, TheMostRunsDoNotOverflow) {
  FactorialLabels design(9, {2}, FactorialLabels::most_runs / 2);
  Labels labels(9, 0);
  for (int run = 0; run < design.runs(); ++run) {
    labels[0] = run < design.runs() / 2 ? 0 : 1;
    design.record(run, labels);
  }
  const Matrix effects = design.decompose({});
  EXPECT_EQ(effects.row(0).sum(), 0);
  EXPECT_EQ(effects(1, 0), 0.25);
  EXPECT_EQ(effects(1, 1), 0.25 / 8);
}

}  // namespace
}  // namespace holdfast
