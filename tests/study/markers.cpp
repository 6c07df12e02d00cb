// Error rates and power of the marker methods: npm run study -- markers [TABLES [WORD [SEED [K]]]]
// WORD picks the rows whose title holds it, and K is that of the gated nulls.

#include <cstdio>
#include <thread>

#include "core/markers/cases.hpp"
#include "reference.hpp"

namespace {

using namespace holdfast;

std::vector<cases::Case> all_cases(int k) {
  std::vector<cases::Case> gated = cases::gated_nulls();
  for (cases::Case& null : gated) null.options.k = k;
  for (const int asked : {2, 3, 5}) gated.push_back(cases::shifted_by(2, asked));
  gated.push_back(cases::shifted_by(1.5, 2));
  for (const double shift : {0.0, 1.0, 1.5}) gated.push_back(cases::large(shift));
  std::vector<cases::Case> all;
  for (cases::Case chosen : gated) {
    for (const Algorithm algorithm : {Algorithm::ward, Algorithm::kmeans, Algorithm::pam}) {
      chosen.options.pipeline.algorithm = algorithm;
      all.push_back(chosen);
    }
  }
  for (const cases::Case& chosen : cases::other_nulls()) all.push_back(chosen);
  return all;
}

void print_golub() {
  const Matrix golub = reference::read_matrix("examples/data/golub.csv");
  for (const int k : {2, 3}) {
    std::printf("Golub, Ward, K = %d: markers (and discoveries over all pairs) at seeds 1 to 5:", k);
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
      const MarkersResult result =
          markers(golub, {.pipeline = {.algorithm = Algorithm::ward}, .k = k, .seed = seed}, {});
      std::printf(" %d (%d)", cases::distinct_markers(result), cases::discoveries(result));
    }
    std::printf("\n");
  }
}

}  // namespace

int main(int count, char** words) try {
  const int tables = count > 1 ? std::stoi(words[1]) : 500;
  const std::string word = count > 2 ? words[2] : "";
  const int seed = count > 3 ? std::stoi(words[3]) : 4001;
  const Execution execution(static_cast<int>(std::thread::hardware_concurrency()));
  std::printf("%-58s %9s %9s %9s %7s %7s\n", "Percent", "any", "ordinary", "p <= .05", "power", "false");
  for (const cases::Case& chosen : all_cases(count > 4 ? std::stoi(words[4]) : 2)) {
    if (cases::title(chosen).find(word) == std::string::npos) continue;
    // Merging clusters is slow, and the shares of a hundred markers need fewer tables.
    const bool merges = chosen.shifted > 0 && chosen.options.k > 2;
    const cases::Rates rates = cases::measure(chosen, merges ? (tables + 4) / 5 : tables, seed, execution);
    std::printf("%-58s %9.1f %9.1f %9.1f", cases::title(chosen).c_str(), 100 * rates.any, 100 * rates.any_naive,
                100 * rates.rejected);
    if (chosen.shifted > 0) std::printf(" %7.1f %7.1f", 100 * rates.power, 100 * rates.false_share);
    std::printf("\n");
    std::fflush(stdout);
  }
  if (std::string("Golub").find(word) != std::string::npos) print_golub();
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
