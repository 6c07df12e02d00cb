#pragma once

#include "holdfast/variance_detail.hpp"
#include "variance/square.hpp"
#include "variance/terms.hpp"

namespace holdfast::mixed {

/// Least squares with every term fixed, but for those with one sample a level. The design may have any rank.
class FixedEffects {
 public:
  /// Absent if the terms have so many levels that it would take more than a few seconds.
  static std::optional<FixedEffects> fit(const VarianceDesign& design, const Terms& terms, const Vector& y);

  [[nodiscard]] int residual_df() const { return residual_df_; }
  [[nodiscard]] const Vector& residuals() const { return residuals_; }
  [[nodiscard]] const Vector& leverages() const { return leverages_; }

  /// Each two levels of a main effect (past twelve levels, each against the first), and each number's slope.
  /// Where the factor interacts with others, the difference is averaged over their levels that have both.
  [[nodiscard]] std::vector<LevelContrast> contrasts(double confidence) const;

 private:
  struct Effect {
    Indices columns;
    Grouping grouping;
    int start;  ///< In a vector of weights: the other effects' levels, the numbers, then the first effect's levels.
  };

  FixedEffects(const VarianceDesign& design, const Terms& terms);
  void solve(const Vector& y);
  void add_level_contrasts(int column, double confidence, std::vector<LevelContrast>& out) const;
  void estimate(const Vector& weights, double confidence, LevelContrast& out) const;
  [[nodiscard]] double inverse_form(const double* x) const;

  const VarianceDesign* design_;
  const Terms* terms_;
  std::vector<Effect> effects_;  ///< The first has most levels, and is absorbed by taking out its level means.
  Indices numbers_;
  Vector ranges_;
  int width_ = 0;       ///< Columns that are not absorbed. The response follows them.
  Matrix level_means_;  ///< Of those columns and the response, in each level of the first effect.
  Square swept_;
  Indices independent_;
  Indices dependent_;
  int residual_df_ = 0;
  Vector residuals_;
  Vector leverages_;
};

}  // namespace holdfast::mixed
