// Coverage of the intervals, size of the tests, and how often the search misses the best optimum.
// Arguments: draws for each design (1000), and seed (1).

#include <array>
#include <cstdio>

#include "core/variance/restarts.hpp"

namespace {

using namespace holdfast;
using namespace holdfast::designs;

void report_rates(const char* name, const VarianceDesign& design, int draws, Random& random) {
  for (const std::vector<double>& truth : {std::vector{1.0, 0.5, 0.25, 1.0}, {0.1, 4, 0.05, 1}, {1, 0, 0, 1}}) {
    const auto result = fit(simulate(design, truth, draws, random), design, VarianceMethod::reml, true);
    std::printf("%-26s", name);
    for (int c = 0; c < 4; ++c) {
      const auto counts = [&](const FeatureVariance& feature) {
        if (truth[c] == 0) return feature.p[c].value() <= 0.05;
        const auto [lower, upper] = feature.intervals.value()[c];
        return lower.value() <= truth[c] && truth[c] <= upper.value();
      };
      const auto count = static_cast<double>(std::ranges::count_if(result.features, counts));
      std::printf("  %4.2f %s %4.1f%%", truth[c], truth[c] == 0 ? "rejects" : "covers ", 100 * count / draws);
    }
    std::printf("\n");
  }
}

/// Small, ragged designs have the most optima. One in five has skewed values.
void report_search(int designs, int seed) {
  constexpr int features = 50;
  int missed = 0;
  int failed = 0;
  int exact = 0;
  for (int trial = 0; trial < designs; ++trial) {
    Random random(seed, "search", trial);
    const std::array size{random.below(6), random.below(4), random.below(60)};
    const VarianceDesign design = trial % 4 == 3 ? donors(5 + 2 * size[0], 20 + size[2] / 2, 2 + size[1], random)
                                                 : scattered(2 + size[0], 2 + size[1], 12 + size[2], random);
    std::vector truth(4, 1.0);
    for (int k = 0; k < 3; ++k) truth[k] = random.uniform() < 0.3 ? 0 : std::exp(1.5 * random.normal() - 0.5);
    Matrix table = simulate(design, truth, features, random);
    if (trial % 5 == 0) table = (0.7 * table).array().exp();
    const bool restricted = trial % 3 > 0;
    const mixed::Model model = mixed::identify(mixed::make_terms(design)).value();
    const auto result = fit(table, design, restricted ? VarianceMethod::reml : VarianceMethod::ml);
    for (int j = 0; j < features; ++j) {
      if (const Maybe criterion = result.features[j].criterion) {
        missed += *criterion > best_of_restarts(model, table.col(j), restricted, 20, random) + 1e-4;
      } else {
        ++(result.features[j].status == FitStatus::no_residual ? exact : failed);
      }
    }
  }
  std::printf("Of %d fits, 20 restarts beat %d, %d had no residual, and %d failed.\n", designs * features, missed,
              exact, failed);
}

}  // namespace

int main(int count, char** words) try {
  const int draws = count > 1 ? std::stoi(words[1]) : 1000;
  const int seed = count > 2 ? std::stoi(words[2]) : 1;
  Random random(seed, "rates");
  report_rates("8 x 8, 2 replicates", balanced(8, 8, 2), draws, random);
  report_rates("10 x 8, 200 scattered", scattered(10, 8, 200, random), draws, random);
  VarianceDesign donor_design = donors(60, 160, 8, random);
  donor_design.columns[1] = factor("tissue", 160, [&](int) { return random.below(8); });
  report_rates("60 donors, 8 and 8 levels", donor_design, draws, random);
  report_rates("4 x 3, 3 replicates", balanced(4, 3, 3), draws, random);
  report_search(draws, seed);
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
