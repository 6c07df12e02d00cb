#include "reference.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "cluster/partition.hpp"
#include "fixtures.hpp"

namespace holdfast::selective {
namespace {

using reference::Json;

Json answers(const std::string& name) { return reference::read_json("tests/reference/selective/" + name + ".json"); }

Matrix table_of(const Json& test) {
  const std::string name = test["data"];
  return reference::read_matrix((name == "penguins" ? "examples/data/" : "tests/reference/selective/") + name + ".csv");
}

Algorithm linkage_of(const Json& test) {
  using enum Algorithm;
  const std::map<std::string, Algorithm> linkages{{"average", average},  {"single", single}, {"centroid", centroid},
                                                  {"ward.D", ward},      {"median", median}, {"mcquitty", mcquitty},
                                                  {"complete", complete}};
  return linkages.at(test["linkage"]);
}

NoiseOptions noise_of(const Json& test, const Json& file) {
  if (test["mode"] == "iso_given") return {.sigma = test["sigma"].get<double>()};
  if (test["mode"] == "iso_default") {
    return {.estimate = test.contains("linkage") ? NoiseEstimate::spherical : NoiseEstimate::spherical_median};
  }
  const Json& rows = file["covariance"][test["data"].get<std::string>()];
  Matrix covariance(rows.size(), rows.size());
  for (Index i = 0; i < covariance.size(); ++i) covariance(i) = rows[i / rows.size()][i % rows.size()];
  return {.covariance = covariance};
}

Json lloyd_run_of(const Json& test) {
  static const Json runs = answers("kmeans")["clusterings"];
  return *std::ranges::find_if(
      runs, [&](const Json& run) { return run["data"] == test["data"] && run["seed"] == test["seed"]; });
}

void expect_end(Maybe found, const Json& expected) {
  ASSERT_EQ(found.has_value(), expected.is_number());
  if (found) EXPECT_NEAR(*found, expected.get<double>(), 1e-7 * (1 + std::abs(*found)));
}

/// CADET cuts a stretch in two at zero.
Json joined(const Json& parts) {
  Json whole = Json::array();
  for (const Json& part : parts) {
    if (!whole.empty() && whole.back()[1] == part[0]) {
      whole.back()[1] = part[1];
    } else {
      whole.push_back(part);
    }
  }
  return whole;
}

template <class Test>
void expect_match(const Test& found, const Json& test) {
  const bool by_bisection = test.contains("p_by_bisection");
  const Json set = joined(test[by_bisection ? "truncation_by_bisection" : "truncation"]);
  const Conditioning& given = found.conditioning.value();
  EXPECT_NEAR(given.statistic, test["stat"].get<double>(), 1e-9);
  EXPECT_NEAR(given.scale, test["scale"].get<double>(), 1e-9);
  ASSERT_EQ(given.truncation.size(), set.size());
  for (int at = 0; const OpenRange& range : given.truncation) {
    expect_end(range.low, set[at][0]);
    expect_end(range.high, set[at++][1]);
  }
  ASSERT_TRUE(found.p);
  EXPECT_NEAR(*found.p / test[by_bisection ? "p_by_bisection" : "p_exact"].get<double>(), 1, 1e-6);
  if (test.value("p_naive", 0.0) > 1e-290) EXPECT_NEAR(*found.naive_p / test["p_naive"].get<double>(), 1, 1e-8);
}

void check(const Json& file, const std::string& key, int count) {
  ASSERT_EQ(std::ssize(file[key]), count);
  for (const Json& test : file[key]) {
    SCOPED_TRACE(test.dump());
    const Prepared prepared = as_it_is(table_of(test));
    std::unique_ptr<Event> event;
    int a = test["k1"];
    int b = test["k2"];
    if (test.contains("linkage")) {
      event = tree_of(prepared.table, linkage_of(test), test["K"]);
    } else {
      const Json run = lloyd_run_of(test);
      const Labels labels = run["labels"];
      event = lloyd_event(prepared.table, {run["initial_centres"].get<Indices>()}, run["iter_max"]);
      ASSERT_EQ(event->labels(), by_first_appearance(labels));
      a = event->labels()[clusters_of(labels)[a].front()];
      b = event->labels()[clusters_of(labels)[b].front()];
    }
    const Noise noise(prepared, noise_of(test, file));
    const ClusterPair pair(prepared, *event, noise, a, b);
    if (test.contains("feature")) {
      expect_match(pair.test_feature(test["feature"], noise.following(test["feature"]), 0.05), test);
    } else {
      expect_match(pair.test_all_features(), test);
    }
  }
}

TEST(SelectiveReference, TreesGiveTheSameClusters) {
  const Json file = answers("hierarchical");
  for (const Json& tree : file["clusterings"]) {
    EXPECT_EQ(tree_of(table_of(tree), linkage_of(tree), tree["K"])->labels(), tree["labels"].get<Labels>());
  }
}

TEST(SelectiveReference, PairsOfTreeClusters) { check(answers("hierarchical"), "tests", 156); }
TEST(SelectiveReference, PairsUnderCompleteLinkage) { check(answers("complete"), "tests", 11); }
TEST(SelectiveReference, PairsOfKmeansClusters) { check(answers("kmeans"), "tests", 54); }
TEST(SelectiveReference, FeaturesOfTreeClusters) { check(answers("per_feature"), "hierarchical", 108); }
TEST(SelectiveReference, FeaturesOfKmeansClusters) { check(answers("per_feature"), "kmeans", 48); }

}  // namespace
}  // namespace holdfast::selective
