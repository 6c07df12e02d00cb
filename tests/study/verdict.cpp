// How often the verdict is wrong, with every option at its default.
// Usage: npm run study -- verdict [TABLES=200] [SEED=2027] [NULL TABLES=99] [PART OF A SCENARIO'S NAME]

#include <cstdio>
#include <thread>

#include "support/statistics.hpp"
#include "verdict_rates.hpp"

using namespace holdfast;
using namespace holdfast::scenarios;

namespace {

/// Cases beyond those that the method was designed on.
std::vector<Scenario> further_scenarios() {
  return {
      {"two features", [](Random& random) { return factors(100, 2, random); }},
      {"heavy, narrow", [](Random& random) { return heavy(factors(100, 10, random), random); }},
      {"heavy, 100 samples", [](Random& random) { return heavy(factors(100, 300, random), random); }},
      {"binary", [](Random& random) -> Matrix { return (factors(60, 30, random).array() > 0.5).cast<double>(); }},
      {"binary groups",
       [](Random& random) -> Matrix { return (planted(1, random, 60, 60).array() > 0.5).cast<double>(); }},
      {"uniform", [](Random& random) -> Matrix { return random.normals(100, 3).unaryExpr(&normal_cdf); }},
      {"twelve samples", [](Random& random) { return factors(12, 300, random); }},
      // Past 200 samples and features, null tables are rotated in layers.
      {"large, independent", [](Random& random) { return random.normals(210, 300); }},
      {"large, factors", [](Random& random) { return factors(210, 300, random); }},
      {"large, heavy with factors", [](Random& random) { return heavy(factors(210, 300, random), random); }},
      {"large, gradient", [](Random& random) { return gradient(210, 300, random); }},
      {"large, planted 0.15", [](Random& random) { return planted(0.15, random, 210, 300); }},
  };
}

}  // namespace

int main(int count, char** words) try {
  const std::vector<std::string> arguments(words + 1, words + count);
  const auto number = [&](std::size_t at, int fallback) {
    return at < arguments.size() ? std::stoi(arguments[at]) : fallback;
  };
  std::vector<Scenario> all = one_population();
  for (const double shift : {0.2, 0.25, 0.4}) all.push_back(planted_scenario(shift));
  for (const Scenario& scenario : further_scenarios()) all.push_back(scenario);

  std::printf(
      "| Scenario | groups | groups, K = 4 | not none | stabilityP <= 0.05 | outliers named "
      "|\n|---|--:|--:|--:|--:|--:|\n");
  for (const Scenario& scenario : all) {
    if (arguments.size() > 3 && scenario.name.find(arguments[3]) == std::string::npos) continue;
    const VerdictRates rates = verdict_rates(scenario, number(0, 200), number(1, 2027), {.simulations = number(2, 99)},
                                             static_cast<int>(std::thread::hardware_concurrency()));
    std::printf("| %s | %.1f%% | %.1f%% | %.1f%% | %.1f%% | %.1f%% |\n", scenario.name.c_str(), 100 * rates.groups,
                100 * rates.four_groups, 100 * rates.not_none, 100 * rates.stable, 100 * rates.with_outliers);
    std::fflush(stdout);
  }
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
