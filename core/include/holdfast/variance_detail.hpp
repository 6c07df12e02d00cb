#pragma once

#include "holdfast/variance.hpp"

namespace holdfast {

/// One component's line in the analysis of variance of a balanced design.
struct AnovaRow {
  int df;
  double sum_of_squares;
  double mean_square;
  double estimate;  ///< By the method of moments, so it may be negative.
  Maybe f;          ///< Where some other line is an exact denominator.
  Maybe p;
};

/// Level `a` minus level `b` of a column, or a number's slope, with every term taken as fixed.
struct LevelContrast {
  int column;
  std::optional<int> a;
  std::optional<int> b;
  Maybe estimate;  ///< Absent if the design cannot estimate it.
  Maybe standard_error;
  Maybe lower;
  Maybe upper;
  Maybe p;
};

struct LevelSpread {
  int level;
  double df;
  double sd;
};

/// Bartlett's test that residuals spread equally in the levels of a column.
struct SpreadCheck {
  int column;
  std::vector<LevelSpread> levels;
  Maybe ratio;  ///< Largest SD over smallest.
  Maybe p;
  bool unequal;  ///< p is at most 0.05, after Bonferroni's correction for the columns checked.
};

/// How much of a sum of squares goes when one sample is removed.
struct SampleInfluence {
  int sample;
  double total_share;
  Maybe residual_share;
  bool dominant;  ///< More than the largest of this many normal values reaches once in twenty times.
};

struct FeatureDetail {
  Transform transform;
  DesignReport design;  ///< Of the samples in which this feature has a value.
  FeatureVariance fit;  ///< With intervals, so by REML if the method is `anova`.
  std::vector<Maybe> values;
  std::optional<std::vector<AnovaRow>> anova;
  std::optional<int> residual_df;  ///< With every term fixed. Absent, like what follows, past the limit on levels.
  std::vector<LevelContrast> contrasts;
  std::vector<SpreadCheck> spread;
  std::vector<SampleInfluence> influence;  ///< The dominant samples and the next few, largest first.
};

/// A close look at one column of the table.
[[nodiscard]] FeatureDetail feature_detail(const FeatureSource& table, int feature, const VarianceOptions& options);

}  // namespace holdfast
