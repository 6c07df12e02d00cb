#pragma once

#include "holdfast/variance_design.hpp"
#include "variance/grouping.hpp"

namespace holdfast::mixed {

/// A design as numbers, for a set of samples. Terms are numbered: random, then fixed, then the residual.
struct Terms {
  Indices rows;  ///< The samples' positions in the table.
  std::vector<Grouping> random;
  Indices rank_by_name;  ///< Breaks ties between random terms, so that their order has no effect.
  Matrix covariates;     ///< Numbers as they are, and an indicator for each level of a category but the first.
  Indices owner;         ///< The term of each column of `covariates`.
  int residual;

  [[nodiscard]] int samples() const { return static_cast<int>(rows.size()); }

  /// For the samples at some positions in `rows`.
  [[nodiscard]] Terms restricted(const Indices& kept) const;

  /// The positions in `rows` at which a column of the table has a value.
  [[nodiscard]] Indices present_in(const double* feature) const;
};

/// The most columns that a model may keep beside its largest term. Time grows with their cube.
constexpr int most_columns = 2000;

/// For the samples that have a value in every column.
/// @throws InputError if they are fewer than three.
Terms make_terms(const VarianceDesign& design);

/// The levels of a categorical column among some samples.
Grouping column_grouping(const DesignColumn& column, const Indices& rows);

std::string term_name(const VarianceDesign& design, int term);

/// The categorical columns that the random terms use, in order of first use.
Indices random_factors(const VarianceDesign& design);

}  // namespace holdfast::mixed
