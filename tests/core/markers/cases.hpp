#pragma once

// Tables with known answers, and how often a method errs on them. The study runs hundreds of each, and the tests a few.

#include <algorithm>
#include <magic_enum/magic_enum.hpp>

#include "cluster/partition.hpp"
#include "holdfast/markers.hpp"
#include "inference/markers/counts.hpp"
#include "scenarios.hpp"
#include "support/parallel.hpp"

namespace holdfast::cases {

struct Case {
  std::string name;
  std::function<Matrix(Random&)> draw;
  MarkersOptions options = {};
  int shifted = 0;  ///< The first features truly differ between the even and the odd samples.
};

inline MarkersOptions scaled(int top = 0) { return {.pipeline = {.top = top, .scale = Scale::zscore}}; }

/// Three factors carry a fifth of a variance of 1.
inline Matrix weak_factors_in(Index samples, Random& random) {
  return std::sqrt(0.8) * scenarios::factors(samples, 500, random, std::sqrt(0.25 / 3));
}

inline Matrix weak_factors(Random& random) { return weak_factors_in(60, random); }

/// Neighbouring features have a correlation of 0.5.
inline Matrix autoregressive(Random& random) {
  Matrix table = random.normals(100, 50);
  for (Index j = 1; j < table.cols(); ++j) table.col(j) = 0.5 * table.col(j - 1) + std::sqrt(0.75) * table.col(j);
  return table;
}

inline Matrix shift_odd_samples(Matrix table, int features, double shift) {
  for (Index i = 1; i < table.rows(); i += 2) table.row(i).head(features).array() += shift;
  return table;
}

inline std::vector<Case> gated_nulls() {
  std::vector<Case> all{
      {"independent, 100 x 10", [](Random& random) { return random.normals(100, 10); }, scaled()},
      {"autoregressive", autoregressive, scaled()},
      {"weak factors", weak_factors, scaled()},
      {"weak factors, exponentiated", [](Random& random) -> Matrix { return weak_factors(random).array().exp(); },
       scaled()},
      {"weak factors, top fifth", weak_factors, scaled(100)},
  };
  for (const auto& [name, draw] : scenarios::one_population()) all.push_back({name, draw});
  return all;
}

inline Case shifted_by(double shift, int k) {
  Case found{"100 shifted by " + std::to_string(shift).substr(0, 3) + " SD, K = " + std::to_string(k),
             [shift](Random& random) { return shift_odd_samples(weak_factors(random), 100, shift); }, scaled(), 100};
  found.options.k = k;
  return found;
}

/// Past 200 samples and features, null tables and noise are rotated in layers.
inline Case large(double shift) {
  return {"large, 100 shifted by " + std::to_string(shift).substr(0, 3) + " SD",
          [shift](Random& random) { return shift_odd_samples(weak_factors_in(210, random), 100, shift); }, scaled(),
          shift > 0 ? 100 : 0};
}

/// One population of 40 donors, each with three samples that share a donor effect.
inline Case with_donors(double donor_sd, MarkerMethod method) {
  Labels donors(120);
  for (int i = 0; i < 120; ++i) donors[i] = i / 3;
  const auto draw = [=](Random& random) -> Matrix {
    const Matrix effects = donor_sd * random.normals(40, 50);
    return effects(donors, Eigen::placeholders::all) + random.normals(120, 50);
  };
  return {"donor effects of SD " + std::to_string(donor_sd).substr(0, 3),
          draw,
          {.pipeline = {.algorithm = Algorithm::kmeans}, .method = method, .donors = donors}};
}

inline Matrix counts(double dispersion, Random& random) {
  const Vector depths = (0.3 * random.normals(100, 1)).array().exp();
  const Vector means = (1.5 + random.normals(200, 1).array()).exp();
  return marker::draw_counts({depths, means, Vector::Constant(200, dispersion)}, random);
}

/// Each of the other methods under its own null.
inline std::vector<Case> other_nulls() {
  using enum MarkerMethod;
  using enum Algorithm;
  const auto independent = [](Random& random) { return random.normals(60, 10); };
  const auto with = [](MarkerMethod method, Algorithm algorithm) {
    return MarkersOptions{.pipeline = {.algorithm = algorithm}, .method = method};
  };
  std::vector<Case> all;
  for (const Algorithm algorithm : {kmeans, ward, average, complete, single, centroid, median, mcquitty}) {
    all.push_back({"known sigma", independent, with(selective, algorithm)});
    all.back().options.noise.sigma = 1;
    all.back().options.k = 3;
  }
  for (const Algorithm algorithm : {kmeans, ward}) {
    all.push_back({"autoregressive, known covariance", autoregressive, with(selective, algorithm)});
    all.back().options.noise.covariance =
        Matrix::NullaryExpr(50, 50, [](Index i, Index j) { return std::pow(0.5, std::abs(i - j)); });
    all.push_back({"independent, estimated covariance", independent, with(selective, algorithm)});
    all.push_back({"autoregressive, estimated covariance", autoregressive, with(selective, algorithm)});
    all.push_back({"weak factors, estimated covariance", weak_factors, with(selective, algorithm)});
  }
  for (const Algorithm algorithm : {kmeans, ward, pam}) {
    all.push_back({"independent", independent, with(permutation, algorithm)});
    all.push_back({"independent", independent, with(split, algorithm)});
  }
  all.push_back({"Poisson", [](Random& random) { return counts(0, random); }, with(count_split, kmeans)});
  all.back().options.counts = CountModel::poisson;
  for (const Maybe dispersion : {Maybe(0.3), Maybe()}) {
    all.push_back({dispersion ? "negative binomial, known" : "negative binomial, estimated",
                   [](Random& random) { return counts(0.3, random); }, with(count_split, kmeans)});
    all.back().options.dispersion = dispersion;
  }
  for (const double donor_sd : {0.0, 0.3, 0.5, 1.0}) all.push_back(with_donors(donor_sd, gated));
  all.push_back(with_donors(1, split));
  return all;
}

/// Means over the tables.
struct Rates {
  double any = 0;        ///< Tables with a discovery.
  double any_naive = 0;  ///< Tables with an ordinary p below the Bonferroni limit.
  double rejected = 0;   ///< Comparisons with p ≤ 0.05.
  double power = 0;
  double false_share = 0;
};

/// Groups differ in the shifted features unless most samples of both are even, or most of both odd.
inline Rates judge(const MarkersResult& result, int shifted) {
  std::vector<bool> mostly_odd;
  for (const Indices& members : clusters_of(result.labels)) {
    mostly_odd.push_back(2 * std::ranges::count_if(members, [](int i) { return i % 2 == 1; }) > std::ssize(members));
  }
  Rates rates;
  Vector found = Vector::Zero(std::max(shifted, 1));
  double discoveries = 0;
  const auto count = static_cast<double>(result.tests.size());
  for (const MarkerTest& test : result.tests) {
    rates.rejected += test.p.value_or(1) <= 0.05 ? 1 / count : 0;
    if (test.naive_p.value_or(1) <= 0.05 / count) rates.any_naive = 1;
    if (test.q.value_or(1) > 0.05) continue;
    ++discoveries;
    (test.feature < shifted && mostly_odd[test.a] != mostly_odd[test.b] ? found[test.feature] : rates.false_share) += 1;
  }
  rates.any = std::min(discoveries, 1.0);
  rates.power = found.cwiseMin(1).mean();
  rates.false_share /= std::max(discoveries, 1.0);
  return rates;
}

inline Rates measure(const Case& chosen, int tables, int seed, const Execution& execution = {}) {
  std::vector<Rates> each(tables);
  for_each_index(tables, execution, [&](int index) {
    Random random(seed, chosen.name, index);
    MarkersOptions options = chosen.options;
    options.seed = random.next_seed();
    each[index] = judge(markers(chosen.draw(random), options, {}), chosen.shifted);
  });
  Rates mean;
  for (const auto field : {&Rates::any, &Rates::any_naive, &Rates::rejected, &Rates::power, &Rates::false_share}) {
    for (const Rates& rates : each) mean.*field += rates.*field / tables;
  }
  return mean;
}

inline int discoveries(const MarkersResult& result) {
  return static_cast<int>(
      std::ranges::count_if(result.tests, [](const auto& test) { return test.q.value_or(1) <= 0.05; }));
}

/// Features that are discovered between any two groups.
inline int distinct_markers(const MarkersResult& result) {
  Indices features;
  for (const MarkerTest& test : result.tests) {
    if (test.q.value_or(1) <= 0.05) features.push_back(test.feature);
  }
  std::ranges::sort(features);
  return static_cast<int>(std::ranges::unique(features).begin() - features.begin());
}

inline std::string title(const Case& chosen) {
  return std::string(magic_enum::enum_name(chosen.options.method)) + ", " +
         std::string(magic_enum::enum_name(chosen.options.pipeline.algorithm)) + ": " + chosen.name;
}

}  // namespace holdfast::cases
