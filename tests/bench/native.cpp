// The native side of native.bench.mjs. Arguments: values (feature by feature), samples, command, options as JSON.
// Prints the seconds of the fastest run.

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <magic_enum/magic_enum.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "holdfast/calibrate.hpp"
#include "holdfast/consensus.hpp"
#include "holdfast/opinions.hpp"
#include "holdfast/sources.hpp"
#include "holdfast/stability.hpp"
#include "holdfast/variance.hpp"

namespace {

using namespace holdfast;

Matrix read_values(const std::string& path, Index samples) {
  const auto bytes = static_cast<std::streamsize>(std::filesystem::file_size(path));
  Matrix table(samples, bytes / sizeof(double) / samples);
  std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(table.data()), bytes);
  return table;
}

template <class Choice>
Choice choice(const nlohmann::json& given, const char* key, const char* usual) {
  return magic_enum::enum_cast<Choice>(given.value(key, usual)).value();
}

/// Sample i is at level i % levels.
DesignColumn factor(const char* name, Index samples, int levels) {
  DesignColumn column{name, true, {}};
  for (int i = 0; i < samples; ++i) column.values.emplace_back(i % levels);
  return column;
}

std::function<void()> job(const Matrix& table, const std::string& command, const nlohmann::json& given) {
  const PipelineOptions pipeline{.distance = choice<Distance>(given, "distance", "euclidean"),
                                 .algorithm = choice<Algorithm>(given, "algorithm", "pam")};
  const int k = given.value("k", 2);
  const int simulations = given.value("simulations", 0);
  const bool separation = given.value("separation", true);
  const MarkersOptions tests{.pipeline = pipeline, .method = choice<MarkerMethod>(given, "method", "gated"), .k = k};
  const VarianceDesign design{{factor("cohort", table.rows(), 7), factor("platform", table.rows(), 4)}, {{0}, {1}}, {}};
  StabilityOptions resampling;
  resampling.algorithms = {pipeline.algorithm};
  resampling.k = k;
  SourcesOptions crossing;
  crossing.k = k;
  const std::map<std::string, std::function<void()>> jobs{
      {"consensus",
       [=, &table] {
         std::ignore =
             consensus(table, {.pipeline = pipeline, .simulations = simulations, .separation = separation}, {});
       }},
      {"stability", [=, &table] { std::ignore = stability(table, resampling); }},
      {"sources", [=, &table] { std::ignore = sources(table, crossing, {}); }},
      {"markers", [=, &table] { std::ignore = markers(table, tests, {}); }},
      {"calibrate",
       [=, &table] { std::ignore = calibrate(table, {.markers = tests, .simulations = simulations}, {}); }},
      {"opinions", [=, &table] { std::ignore = opinions(table, {.k = k}, {}); }},
      {"variance", [=, &table] { std::ignore = variance_components(table, {.design = design}, {}); }},
  };
  return jobs.at(command);
}

}  // namespace

int main(int count, char** words) try {
  using Clock = std::chrono::steady_clock;
  const std::vector<std::string> arguments(words + 1, words + count);
  const Matrix table = read_values(arguments.at(0), std::stoi(arguments.at(1)));
  const auto work = job(table, arguments.at(2), nlohmann::json::parse(arguments.at(3)));
  std::chrono::duration<double> best = Clock::duration::max();
  for (const auto end = Clock::now() + std::chrono::milliseconds(500); Clock::now() < end;) {
    const auto start = Clock::now();
    work();
    best = std::min<std::chrono::duration<double>>(best, Clock::now() - start);
  }
  std::printf("%g\n", best.count());
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
