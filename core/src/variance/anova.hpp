#pragma once

#include "holdfast/variance_detail.hpp"
#include "variance/model.hpp"

namespace holdfast::mixed {

/// The analysis of variance of a balanced design: any crossing and nesting in which each term has equally filled
/// levels, each two are orthogonal, and what two have in common is itself a term (Tjur 1984).
class Anova {
 public:
  /// Absent if the design is not balanced. Fixed effects play no part.
  static std::optional<Anova> of(const Model& model);

  /// One row for each of the model's parameters.
  [[nodiscard]] std::vector<AnovaRow> table(const Vector& y) const;

  [[nodiscard]] int df(int parameter) const { return df_[parameter]; }

 private:
  explicit Anova(const Model& model);

  const Model* model_;
  std::vector<Indices> finer_;  ///< For each term, those nested in it. The residual is nested in all.
  Indices df_;
};

}  // namespace holdfast::mixed
