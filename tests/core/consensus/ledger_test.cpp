#include <gtest/gtest.h>

#include <map>

#include "holdfast/calibrate.hpp"
#include "holdfast/consensus.hpp"
#include "holdfast/opinions.hpp"
#include "scenarios.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

/// Three helpers that answer for each other with stand-ins, as in a page without threads, and then one last run.
template <class Analyse>
void expect_same_when_shared(Analyse analyse) {
  constexpr int helpers = 3;
  std::map<std::pair<std::string, int>, Vector> all;
  std::vector<int> computed(helpers + 1);
  std::vector<double> last;
  for (int rank = 0; rank <= helpers; ++rank) {
    std::map<std::string, Vector, std::less<>> latest;
    const auto find = [&](std::string_view series, int index) -> std::optional<Vector> {
      const std::pair key(std::string(series), index);
      if (rank == helpers) return all.contains(key) ? std::optional(all[key]) : std::nullopt;
      return index % helpers != rank && latest.contains(series) ? std::optional(latest[key.first]) : std::nullopt;
    };
    const auto keep = [&](std::string_view series, int index, const Vector& result) {
      all[{std::string(series), index}] = latest[std::string(series)] = result;
      ++computed[rank];
    };
    last = analyse(Execution(1, {}, {find, keep}));
  }
  EXPECT_EQ(last, analyse(Execution()));
  EXPECT_GT(computed[0], 0);
  EXPECT_LT(2 * std::ranges::max(computed), std::ssize(all));
}

Matrix three_groups(Index features) {
  Random random(1, "ledger");
  return scenarios::planted(12.0 / std::sqrt(features), random, 30, features, 3);
}

TEST(Ledger, SharesConsensus) {
  expect_same_when_shared([](const Execution& execution) {
    const ConsensusResult result =
        consensus(three_groups(60), {.max_k = 4, .resamples = 20, .simulations = 19}, execution);
    std::vector<double> numbers = result.by_k[0].null->scores;
    numbers.insert(numbers.end(), {*result.separation_p, result.gradient_p.value()});
    return numbers;
  });
}

TEST(Ledger, SharesTheGateAndPermutations) {
  for (const MarkerMethod method : {MarkerMethod::gated, MarkerMethod::permutation}) {
    expect_same_when_shared([&](const Execution& execution) {
      const MarkersResult result = markers(three_groups(20), {.method = method, .k = 4, .permutations = 30}, execution);
      std::vector<double> numbers;
      numbers.reserve(result.pairs.size() + result.tests.size());
      for (const PairTest& pair : result.pairs) numbers.push_back(pair.p.value_or(-1));
      for (const MarkerTest& test : result.tests) numbers.push_back(test.p.value_or(-1));
      return numbers;
    });
  }
}

TEST(Ledger, SharesCalibration) {
  expect_same_when_shared([](const Execution& execution) {
    const CalibrateResult result = calibrate(three_groups(10), {.simulations = 12}, execution);
    return std::vector{result.naive.rejection.rate, result.naive.rejection.high, result.methods[0].tested_share};
  });
}

TEST(Ledger, SharesSecondOpinions) {
  expect_same_when_shared([](const Execution& execution) {
    const Opinions result = opinions(three_groups(10), {.k = 3, .sigclust_simulations = 30, .splits = 3}, execution);
    std::vector<double> numbers{result.clest->by_k[0].error, result.clest->by_k[0].null_error};
    for (const SigClustPair& pair : result.sigclust) numbers.push_back(pair.tests[0].null_mean);
    return numbers;
  });
}

}  // namespace
}  // namespace holdfast
