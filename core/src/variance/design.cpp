#include "variance/design.hpp"

#include <algorithm>
#include <iterator>

#include "support/statistics.hpp"
#include "variance/anova.hpp"
#include "variance/elimination.hpp"

namespace holdfast::mixed {
namespace {

std::string joined_name(const VarianceDesign& design, const Indices& terms, const char* separator) {
  std::string name;
  for (const int term : terms) name.append(name.empty() ? "" : separator).append(term_name(design, term));
  return name;
}

FactorRelation relation(const Grouping& a, const Grouping& b, int cells) {
  if (cells == a.levels()) return cells == b.levels() ? FactorRelation::one_to_one : FactorRelation::first_in_second;
  if (cells == b.levels()) return FactorRelation::second_in_first;
  return cells == std::int64_t{a.levels()} * b.levels() ? FactorRelation::crossed : FactorRelation::partly_crossed;
}

FactorPair map_pair(const VarianceDesign& design, const Indices& rows, int first, int second) {
  const Grouping a = column_grouping(design.columns[first], rows);
  const Grouping b = column_grouping(design.columns[second], rows);
  const Grouping cells = a.crossed(b);
  FactorPair pair{first, second, relation(a, b, cells.levels()), {}, 0, cells.samples(), 0, a.joined(b).levels()};
  pair.empty_cells = static_cast<double>(a.levels()) * b.levels() - cells.levels();
  for (int cell = 0; cell < cells.levels(); ++cell) {
    const int sample = cells.members(cell).front();
    pair.cells.push_back({a.code(a.level(sample)), b.code(b.level(sample)), cells.size(cell)});
    pair.fewest_replicates = std::min(pair.fewest_replicates, cells.size(cell));
    pair.most_replicates = std::max(pair.most_replicates, cells.size(cell));
  }
  return pair;
}

TermReport report_term(const VarianceDesign& design, const Terms& terms, int term, TermFate fate) {
  TermReport report{term_name(design, term), TermKind::residual, {}, fate, {}};
  if (term < std::ssize(terms.random)) {
    report.kind = TermKind::random;
    report.levels = terms.random[term].levels();
  } else if (term < terms.residual) {
    report.kind = TermKind::fixed;
    const DesignColumn& column = design.columns[design.fixed[term - terms.random.size()]];
    if (column.categorical) report.levels = column_grouping(column, terms.rows).levels();
  }
  return report;
}

}  // namespace

void require_samples(const VarianceDesign& design, Index samples) {
  for (const DesignColumn& column : design.columns) {
    if (std::ssize(column.values) != samples) throw InputError("\"" + column.name + "\" needs one value a sample.");
  }
}

Model checked_model(const VarianceDesign& design, const Terms& terms) {
  std::optional<Model> model = identify(terms);
  if (!model) {
    throw InputError("The fixed terms use up the " + std::to_string(terms.samples()) +
                     " samples, and leave nothing to estimate a variance from. Give fewer fixed terms.");
  }
  for (const Component& component : model->components) {
    if (component.identified) continue;
    throw InputError("In this design " + joined_name(design, component.terms, ", ") +
                     " overlap so that not even their sum can be estimated. Leave one of the terms out.");
  }
  if (const int columns = ColumnPlan(*model).response; columns > most_columns) {
    throw InputError("Beside the largest term, the model has " + std::to_string(columns) + " levels, and at most " +
                     std::to_string(most_columns) + " fit. Leave out a term with many levels.");
  }
  return std::move(*model);
}

DesignReport report_design(const VarianceDesign& design, const Terms& terms, const Model& model) {
  DesignReport report{};
  std::ranges::set_difference(all_indices(std::ssize(design.columns.front().values)), terms.rows,
                              std::back_inserter(report.left_out));
  for (int term = 0; term <= terms.residual; ++term) {
    report.terms.push_back(report_term(design, terms, term, model.fates[term]));
  }
  for (const Component& component : model.components) {
    for (const int term : component.terms) report.terms[term].component = static_cast<int>(report.components.size());
    std::optional<int> levels;
    if (component.kind == TermKind::random) levels = model.random[std::ranges::min(component.parameters)].levels();
    report.components.push_back(
        {joined_name(design, component.terms, "+"), component.kind, component.terms, levels, levels && *levels <= 3});
  }
  Indices factors = random_factors(design);
  std::erase_if(factors, [&](int column) { return column_grouping(design.columns[column], terms.rows).levels() == 1; });
  for (int a = 0; a < std::ssize(factors); ++a) {
    for (int b = a + 1; b < std::ssize(factors); ++b) {
      report.pairs.push_back(map_pair(design, terms.rows, factors[a], factors[b]));
    }
  }
  report.balanced = Anova::of(model).has_value();
  return report;
}

}  // namespace holdfast::mixed

holdfast::DesignReport holdfast::describe_design(const VarianceDesign& design) {
  const mixed::Terms terms = mixed::make_terms(design);
  return mixed::report_design(design, terms, mixed::checked_model(design, terms));
}
