#pragma once

#include "holdfast/execution.hpp"
#include "holdfast/feature_source.hpp"
#include "holdfast/pipeline.hpp"
#include "holdfast/variance_design.hpp"

namespace holdfast {

enum class VarianceMethod { reml, ml, anova };

struct VarianceOptions {
  VarianceDesign design;
  VarianceMethod method = VarianceMethod::reml;
  std::optional<Transform> transform = Transform::none;  ///< Empty chooses one from the data.
  bool intervals = false;
  double confidence = 0.95;
};

enum class FitStatus {
  ok,
  boundary,       ///< Some variance is estimated as zero.
  negative,       ///< Some moment estimate is below zero.
  confounded,     ///< Missing values leave some component unidentified. The others are given.
  not_converged,  ///< This and the following have no estimates.
  constant,
  too_few_values,
  no_residual,  ///< The terms fit the values exactly, so the likelihood has no maximum.
  unbalanced,   ///< Missing values rule out the ANOVA formulas.
};

struct VarianceInterval {
  Maybe lower;
  Maybe upper;
};

/// Lists follow the order of the design's components.
struct FeatureVariance {
  FitStatus status;
  int n;  ///< Samples with a value.
  std::vector<Maybe> variances;
  std::vector<Maybe> fractions;
  Maybe total;
  Maybe criterion;       ///< -2 log likelihood, restricted under REML, with the constants that lme4 includes.
  std::vector<Maybe> p;  ///< For a random component against zero: a likelihood-ratio test, or an F test under `anova`.
  std::vector<Maybe> q;  ///< `p` adjusted over the features (Benjamini and Hochberg 1995).
  std::optional<std::vector<VarianceInterval>> intervals;  ///< Of the variances, by profile likelihood.
  std::optional<std::vector<Maybe>> mean_squares;          ///< Under `anova`.
};

/// One component's fractions, over the features that have one.
struct FractionSummary {
  int features;
  Maybe mean;
  Maybe p5;
  Maybe p25;
  Maybe median;
  Maybe p75;
  Maybe p95;
  Indices histogram;  ///< Equal bins from 0 to 1. Moment estimates outside that range count in the end bins.
  int zero;           ///< Features whose estimate is zero or negative.
  std::optional<int> discoveries;  ///< Features with q at most 0.05, if the component is tested.
};

struct VarianceComponents {
  Transform transform;
  DesignReport design;
  std::vector<FeatureVariance> features;
  std::vector<FractionSummary> summaries;
  std::optional<Indices> degrees_of_freedom;  ///< Of the mean squares, under `anova`.
};

/// Splits each feature's variance among the terms of a linear mixed model. Rows are samples; NaN is left out.
/// @throws InputError if the design identifies nothing, or the method does not suit it.
[[nodiscard]] VarianceComponents variance_components(const FeatureSource& table, const VarianceOptions& options,
                                                     const Execution& execution);

}  // namespace holdfast
