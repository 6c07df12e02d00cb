#pragma once

// Simulated tables: populations with no groups, and tables with planted ones.

#include <boost/random/chi_squared_distribution.hpp>
#include <cmath>
#include <functional>
#include <string>

#include "support/random.hpp"

namespace holdfast::scenarios {

/// Standard normal noise plus three normal factors.
inline Matrix factors(Index samples, Index features, Random& random, double loading_sd = 0.6) {
  Matrix table = random.normals(samples, features);
  const Matrix scores = random.normals(samples, 3);
  const Matrix loadings = loading_sd * random.normals(3, features);
  return table + scores.lazyProduct(loadings);
}

/// Multivariate t with five degrees of freedom.
inline Matrix heavy(Matrix table, Random& random) {
  for (auto row : table.rowwise())
    row /= std::sqrt(boost::random::chi_squared_distribution<double>(5)(random.engine()) / 5);
  return table;
}

inline Matrix uneven(Matrix table, Random& random) {
  for (auto row : table.rowwise()) row *= std::exp(0.1 * random.normal());
  return table;
}

inline Matrix with_outliers(Matrix table) {
  table.topRows(2) *= 2;
  return table;
}

/// One uniform factor of variance 1.
inline Matrix gradient(Index samples, Index features, Random& random) {
  Matrix table = random.normals(samples, features);
  const Matrix loadings = 0.6 * random.normals(1, features);
  for (auto row : table.rowwise()) row += std::sqrt(12.0) * (random.uniform() - 0.5) * loadings;
  return table;
}

/// Sample i is in group i % groups, whose means have SD `shift` in every feature.
inline Matrix planted(double shift, Random& random, Index samples = 60, Index features = 500, int groups = 4) {
  Matrix table = random.normals(samples, features);
  const Matrix means = shift * random.normals(groups, features);
  for (Index i = 0; i < samples; ++i) table.row(i) += means.row(i % groups);
  return table;
}

struct Scenario {
  std::string name;
  std::function<Matrix(Random&)> draw;
};

/// Tables of one population. The gradient, which is one population but not a bell-shaped one, comes last.
inline std::vector<Scenario> one_population() {
  return {
      {"independent", [](Random& random) { return random.normals(50, 1740); }},
      {"factors, wide", [](Random& random) { return factors(50, 1740, random); }},
      {"factors, narrow", [](Random& random) { return factors(60, 10, random); }},
      {"skewed", [](Random& random) -> Matrix { return (0.7 * factors(50, 200, random)).array().exp(); }},
      {"heavy", [](Random& random) { return heavy(random.normals(50, 200), random); }},
      {"heavy with factors", [](Random& random) { return heavy(factors(50, 200, random), random); }},
      {"uneven", [](Random& random) { return uneven(random.normals(50, 500), random); }},
      {"outliers", [](Random& random) { return with_outliers(factors(50, 500, random)); }},
      {"gradient", [](Random& random) { return gradient(60, 200, random); }},
  };
}

}  // namespace holdfast::scenarios
