#pragma once

// Designs and simulated features for the variance tests and the study.

#include "holdfast/variance_detail.hpp"
#include "support/random.hpp"
#include "variance/terms.hpp"

namespace holdfast::designs {

template <class Level>
DesignColumn factor(const std::string& name, int samples, Level level) {
  DesignColumn column{name, true, {}};
  for (int i = 0; i < samples; ++i) column.values.emplace_back(level(i));
  return column;
}

inline DesignColumn factor(const std::string& name, const Indices& levels) {
  return {name, true, {levels.begin(), levels.end()}};
}

inline DesignColumn numbers(const std::string& name, const Vector& values) {
  return {name, false, {values.begin(), values.end()}};
}

/// Two factors and their interaction.
inline VarianceDesign two_way(DesignColumn a, DesignColumn b) {
  return {{std::move(a), std::move(b)}, {{0}, {1}, {0, 1}}, {}};
}

inline VarianceDesign balanced(int cohorts, int platforms, int replicates) {
  const int n = cohorts * platforms * replicates;
  return two_way(factor("cohort", n, [&](int i) { return i % cohorts; }),
                 factor("platform", n, [&](int i) { return i / cohorts % platforms; }));
}

/// Samples fall into cells at random, with low levels more likely, so some cells are large and some empty.
inline VarianceDesign scattered(int cohorts, int platforms, int n, Random& random) {
  const auto draw = [&](int levels) { return static_cast<int>(std::pow(random.uniform(), 1.5) * levels); };
  DesignColumn cohort = factor("cohort", n, [&](int) { return draw(cohorts); });
  return two_way(std::move(cohort), factor("platform", n, [&](int) { return draw(platforms); }));
}

/// Donors with samples from several tissues, run in batches.
inline VarianceDesign donors(int donor_count, int n, int batches, Random& random) {
  return {{factor("donor", n, [&](int i) { return i < donor_count ? i : random.below(donor_count); }),
           factor("tissue", n, [&](int) { return random.below(4); }),
           factor("batch", n, [&](int) { return random.below(batches); })},
          {{0}, {1}, {2}},
          {}};
}

/// `variances` has one for each random term, and then the residual's.
inline Matrix simulate(const VarianceDesign& design, const std::vector<double>& variances, int features,
                       Random& random) {
  const mixed::Terms terms = mixed::make_terms(design);
  Matrix table = std::sqrt(variances.back()) * random.normals(terms.samples(), features);
  for (std::size_t k = 0; k < terms.random.size(); ++k) {
    const Matrix effects = std::sqrt(variances[k]) * random.normals(terms.random[k].levels(), features);
    for (int i = 0; i < terms.samples(); ++i) table.row(i) += effects.row(terms.random[k].level(i));
  }
  return table;
}

inline VarianceComponents fit(const Matrix& table, const VarianceDesign& design,
                              VarianceMethod method = VarianceMethod::reml, bool intervals = false) {
  return variance_components(table, {.design = design, .method = method, .intervals = intervals}, {});
}

}  // namespace holdfast::designs
