#include "reference.hpp"

#include <gtest/gtest.h>

#include <map>

#include "holdfast/stability.hpp"

namespace holdfast {
namespace {

using reference::Json;
using Row = std::map<std::string, std::string>;

Algorithm algorithm_named(const std::string& name) {
  if (name.ends_with("average")) return Algorithm::average;
  if (name.ends_with("complete")) return Algorithm::complete;
  return name == "pam" ? Algorithm::pam : Algorithm::ward;
}

void expect_cell(Maybe value, const Row& row, const std::string& column) {
  ASSERT_TRUE(value) << column;
  EXPECT_NEAR(*value, std::stod(row.at(column)), 1e-12) << column;
}

class Gp3tools : public testing::TestWithParam<std::tuple<std::string, std::string>> {
 protected:
  void SetUp() override {
    const auto& [data, specification] = GetParam();
    const Json all = reference::read_json("tests/reference/stability/" + data + ".json");
    ids = all["ids"];
    expected = all["specifications"][specification];
    StabilityOptions options;
    options.pipeline.distances = data == "scanpath";
    options.algorithms = {algorithm_named(specification)};
    options.k = 3;
    options.resampling.given = expected["subsamples"];
    report = stability(
        reference::read_matrix(data == "golub" ? "examples/data/golub.csv" : "examples/data/scanpaths.csv"), options);
    found = report.specifications[0];
  }

  static std::vector<Row> rows(const std::string& table, std::size_t count) {
    const auto& [data, specification] = GetParam();
    const auto cells = reference::read_cells("tests/reference/stability/" + data + "_" + table + ".csv");
    std::vector<Row> kept;
    for (const auto& line : cells) {
      if (line[0] != specification) continue;
      kept.emplace_back();
      for (std::size_t c = 0; c < line.size(); ++c) kept.back()[cells[0][c]] = line[c];
    }
    EXPECT_EQ(kept.size(), count) << table;
    return kept;
  }

  [[nodiscard]] std::size_t sample_of(const Row& row) const {
    return std::ranges::find(ids, row.at("sequence_id")) - ids.begin();
  }

  std::vector<std::string> ids;
  Json expected;
  StabilityReport report;
  AlgorithmStability found;
};

TEST_P(Gp3tools, FullDataSolutionAndPairs) {
  EXPECT_EQ(found.labels, expected["reference_labels"].get<Labels>());
  for (std::size_t row = 0, at = 0; row < ids.size(); ++row) {
    const int i = found.pairs.order[row];
    EXPECT_NEAR(*found.by_sample[i].silhouette, expected["reference_silhouette"][i].get<double>(), 1e-12);
    for (std::size_t column = 0; column <= row; ++column, ++at) {
      EXPECT_EQ(found.pairs.together[at], expected["same_counts"][i][found.pairs.order[column]].get<unsigned>());
      EXPECT_EQ(found.pairs.drawn[at], expected["seen_counts"][i][found.pairs.order[column]].get<unsigned>());
    }
  }
}

TEST_P(Gp3tools, Overview) {
  const Row row = rows("overview", 1).at(0);
  expect_cell(found.mean_ari, row, "mean_adjusted_rand_index");
  expect_cell(found.sd_ari, row, "sd_adjusted_rand_index");
  expect_cell(found.min_ari, row, "min_adjusted_rand_index");
  expect_cell(found.mean_within, row, "mean_within_cluster_coclustering");
  expect_cell(found.mean_between, row, "mean_between_cluster_coclustering");
  expect_cell(found.mean_stability, row, "mean_sequence_stability");
  expect_cell(found.min_stability, row, "min_sequence_stability");
  expect_cell(100 * found.share_stable, row, "pct_sequences_stable");
  EXPECT_EQ(found.status, row.at("stability_status") == "stable" ? StabilityStatus::stable : StabilityStatus::review);
}

TEST_P(Gp3tools, Iterations) {
  for (std::size_t r = 0; const Row& row : rows("iterations", report.resample_sizes.size())) {
    expect_cell(report.resample_sizes[r], row, "n_sampled");
    expect_cell(found.by_resample.ari[r], row, "adjusted_rand_index");
    expect_cell(found.by_resample.silhouette[r++], row, "mean_silhouette_width");
  }
}

TEST_P(Gp3tools, Samples) {
  for (const Row& row : rows("sequences", ids.size())) {
    const SampleRecord& sample = found.by_sample.at(sample_of(row));
    expect_cell(found.sample_stability[sample_of(row)], row, "within_cluster_stability");
    expect_cell(sample.between, row, "between_cluster_coclustering");
    expect_cell(sample.separation, row, "stability_separation");
    expect_cell(sample.within_pairs, row, "n_within_pairs");
    expect_cell(sample.between_pairs, row, "n_between_pairs");
    expect_cell(sample.mean_coverage, row, "mean_pair_coverage");
    EXPECT_EQ(sample.stable, row.at("stable") == "TRUE");
  }
}

TEST_P(Gp3tools, Representatives) {
  for (const Row& row : rows("representatives", ids.size())) {
    const SampleRecord& sample = found.by_sample.at(sample_of(row));
    expect_cell(sample.drawn, row, "n_included");
    expect_cell(sample.chosen, row, "n_selected_as_representative");
    expect_cell(sample.representative_rate, row, "representative_rate_when_included");
  }
  const RepresentativeEvents& events = found.representatives;
  for (std::size_t at = 0; const Row& row : rows("representative_events", events.sample.size())) {
    expect_cell(events.resample[at] + 1, row, "iteration");
    expect_cell(at % 3 + 1, row, "resampled_cluster");
    EXPECT_EQ(ids[events.sample[at]], row.at("sequence_id"));
    expect_cell(events.cluster[at++] + 1, row, "reference_cluster");
  }
}

INSTANTIATE_TEST_SUITE_P(Stability, Gp3tools,
                         testing::Combine(testing::Values("scanpath", "golub"),
                                          testing::Values("hierarchical_average", "hierarchical_complete",
                                                          "hierarchical_ward.D2", "pam")));

TEST(Stability, JaccardMatchesClusterboot) {
  const Matrix golub = reference::read_matrix("examples/data/golub.csv");
  int absences = 0;
  for (const Json& expected : reference::read_json("tests/reference/stability/clusterboot.json")) {
    StabilityOptions options;
    options.algorithms = {algorithm_named(expected["algorithm"])};
    options.k = expected["k"].get<int>();
    options.resampling.given = expected["resamples"];
    const AlgorithmStability found = stability(golub, options).specifications[0];
    ASSERT_EQ(found.labels, expected["labels"].get<Labels>());
    for (std::size_t c = 0; const ClusterRecord& cluster : found.by_cluster) {
      EXPECT_NEAR(cluster.jaccard, expected["jaccard"][c].get<double>(), 1e-12);
      EXPECT_EQ(cluster.dissolved, expected["dissolved"][c].get<int>());
      EXPECT_EQ(cluster.recovered, expected["recovered"][c++].get<int>());
      absences += cluster.absent;
    }
  }
  EXPECT_GT(absences, 0);
}

}  // namespace
}  // namespace holdfast
