#include "variance/terms.hpp"

#include <algorithm>
#include <cmath>

#include "support/statistics.hpp"

namespace holdfast::mixed {
namespace {

Indices complete_rows(const VarianceDesign& design) {
  if (design.columns.empty()) throw InputError("The model has no terms. Name a random factor or a fixed covariate.");
  Indices rows = all_indices(static_cast<Index>(design.columns.front().values.size()));
  for (const DesignColumn& column : design.columns) {
    std::erase_if(rows, [&](int i) { return !column.values.at(i) || !std::isfinite(*column.values[i]); });
    if (rows.size() >= 3) continue;
    throw InputError("Fewer than three samples have a value for \"" + column.name +
                     "\" and the other terms. Leave that column out, or fill it in.");
  }
  return rows;
}

void add_covariate(Terms& terms, const DesignColumn& column, int term) {
  const Index first = terms.covariates.cols();
  const std::optional<Grouping> grouping =
      column.categorical ? std::optional(column_grouping(column, terms.rows)) : std::nullopt;
  const Index count = first + (grouping ? grouping->levels() - 1 : 1);
  if (count > most_columns) {
    throw InputError("With \"" + column.name + "\" the fixed terms have " + std::to_string(count) +
                     " levels, and at most " + std::to_string(most_columns) + " fit. Make it a random term.");
  }
  terms.covariates.conservativeResize(terms.samples(), count);
  terms.owner.resize(count, term);
  for (Index j = first; j < count; ++j) {
    for (int i = 0; i < terms.samples(); ++i) {
      terms.covariates(i, j) =
          grouping ? static_cast<double>(grouping->level(i) == j - first + 1) : *column.values[terms.rows[i]];
    }
  }
}

/// The same for a:b as for b:a.
std::vector<std::string> sorted_names(const VarianceDesign& design, const Indices& columns) {
  std::vector<std::string> names;
  for (const int column : columns) names.push_back(design.columns[column].name);
  std::ranges::sort(names);
  return names;
}

}  // namespace

Terms Terms::restricted(const Indices& kept) const {
  Terms part{Indices(kept.size()), {}, rank_by_name, covariates(kept, Eigen::placeholders::all), owner, residual};
  std::ranges::transform(kept, part.rows.begin(), [&](int i) { return rows[i]; });
  part.random.reserve(random.size());
  for (const Grouping& grouping : random) part.random.push_back(grouping.restricted(kept));
  return part;
}

Indices Terms::present_in(const double* feature) const {
  Indices present = all_indices(samples());
  std::erase_if(present, [&](int i) { return !std::isfinite(feature[rows[i]]); });
  return present;
}

Grouping column_grouping(const DesignColumn& column, const Indices& rows) {
  Indices codes(rows.size());
  std::ranges::transform(rows, codes.begin(), [&](int row) { return static_cast<int>(*column.values[row]); });
  return Grouping(std::move(codes));
}

Terms make_terms(const VarianceDesign& design) {
  Terms terms{};
  terms.rows = complete_rows(design);
  for (const Indices& columns : design.random) {
    Grouping cells(Indices(terms.samples(), 0));
    for (const int column : columns) cells = cells.crossed(column_grouping(design.columns.at(column), terms.rows));
    terms.random.push_back(std::move(cells));
    terms.rank_by_name.push_back(static_cast<int>(std::ranges::count_if(design.random, [&](const Indices& other) {
      return sorted_names(design, other) < sorted_names(design, columns);
    })));
  }
  terms.covariates.resize(terms.samples(), 0);
  terms.residual = static_cast<int>(design.random.size());
  for (const int column : design.fixed) add_covariate(terms, design.columns.at(column), terms.residual++);
  return terms;
}

std::string term_name(const VarianceDesign& design, int term) {
  const auto random = static_cast<int>(design.random.size());
  if (term >= random + std::ssize(design.fixed)) return "residual";
  if (term >= random) return design.columns[design.fixed[term - random]].name;
  std::string name;
  for (const int column : design.random[term]) name.append(name.empty() ? "" : ":").append(design.columns[column].name);
  return name;
}

Indices random_factors(const VarianceDesign& design) {
  Indices factors;
  for (const Indices& columns : design.random) {
    for (const int column : columns) {
      if (std::ranges::count(factors, column) == 0) factors.push_back(column);
    }
  }
  return factors;
}

}  // namespace holdfast::mixed
