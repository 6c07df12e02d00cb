#pragma once

#include "holdfast/consensus.hpp"
#include "scenarios.hpp"
#include "support/parallel.hpp"

namespace holdfast::scenarios {

/// Shares of the tables.
struct VerdictRates {
  double groups = 0;
  double four_groups = 0;
  double not_none = 0;
  double stable = 0;
  double with_outliers = 0;
};

inline VerdictRates verdict_rates(const Scenario& scenario, int tables, int seed, ConsensusOptions options,
                                  int threads = 1) {
  Eigen::ArrayXXd hits(tables, 5);
  for_each_index(tables, Execution(threads), [&, options](int index) mutable {
    Random random(seed, scenario.name, index);
    options.seed = random.below(1 << 30);
    const ConsensusResult result = consensus(scenario.draw(random), options, Execution{});
    const bool groups = result.verdict == Verdict::groups;
    hits.row(index) << groups, groups && result.best_k == 4, result.verdict != Verdict::none,
        result.stability_p.value_or(1) <= 0.05, !result.outliers.empty();
  });
  const Eigen::ArrayXd rates = hits.colwise().mean();
  return {rates[0], rates[1], rates[2], rates[3], rates[4]};
}

inline Scenario planted_scenario(double shift) {
  return {"planted " + std::to_string(shift).substr(0, 4), [shift](Random& random) { return planted(shift, random); }};
}

}  // namespace holdfast::scenarios
