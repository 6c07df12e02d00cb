#pragma once

#include <string>

#include "holdfast/types.hpp"

namespace holdfast {

/// One column of metadata, with a value for each sample.
struct DesignColumn {
  std::string name;
  bool categorical;
  std::vector<Maybe> values;  ///< For a categorical column, the number of each sample's level, from 0.
};

/// The terms of a model, as positions in `columns`. A sample that lacks a value in any column is left out.
struct VarianceDesign {
  std::vector<DesignColumn> columns;
  std::vector<Indices> random;  ///< One categorical column is a factor, and several are their interaction.
  Indices fixed;
};

enum class TermKind { random, fixed, residual };

/// Whether a term has a component of its own, and if not, why.
enum class TermFate {
  separate,
  same_groups,           ///< Another term divides the samples in the same way.
  one_sample_per_level,  ///< It cannot be told from the residual.
  entangled,             ///< It is a combination of other terms, given the fixed effects.
  constant,              ///< Left out: it does not vary.
  absorbed,              ///< Left out: the fixed effects account for all of it.
};

struct TermReport {
  std::string name;
  TermKind kind;
  std::optional<int> levels;  ///< For a categorical term, those that have samples.
  TermFate fate;
  std::optional<int> component;
};

/// Terms whose variances are known only as a sum. Most hold one term.
struct ComponentReport {
  std::string name;
  TermKind kind;
  Indices terms;
  std::optional<int> levels;  ///< Of a random component.
  bool poorly_estimated;      ///< A random component with two or three levels.
};

enum class FactorRelation { crossed, partly_crossed, first_in_second, second_in_first, one_to_one };

struct DesignCell {
  int first;
  int second;
  int samples;
};

/// How two factors meet.
struct FactorPair {
  int first;  ///< Position in the design's columns.
  int second;
  FactorRelation relation;
  std::vector<DesignCell> cells;  ///< Those that have samples.
  double empty_cells;
  int fewest_replicates;
  int most_replicates;
  int blocks;  ///< Sets of cells that share no level with each other. A connected design has one.
};

/// What a design can identify, before any feature is looked at.
struct DesignReport {
  Indices left_out;               ///< Samples with missing metadata.
  std::vector<TermReport> terms;  ///< Random, then fixed, then the residual.
  std::vector<ComponentReport> components;
  std::vector<FactorPair> pairs;
  bool balanced;  ///< The random terms have equally filled levels and are orthogonal, so the ANOVA formulas hold.
};

/// @throws InputError if too few samples remain, or if not even sums of the terms are identified.
[[nodiscard]] DesignReport describe_design(const VarianceDesign& design);

}  // namespace holdfast
