#include "variance/anova.hpp"

#include <algorithm>

#include "support/statistics.hpp"
#include "variance/distributions.hpp"

namespace holdfast::mixed {
namespace {

bool equally_filled(const Grouping& grouping) {
  for (int l = 1; l < grouping.levels(); ++l) {
    if (grouping.size(l) != grouping.size(0)) return false;
  }
  return true;
}

bool orthogonal(const Model& model, const Grouping& a, const Grouping& b) {
  const Grouping common = a.joined(b);
  const bool is_term = common.levels() == 1 || std::ranges::any_of(model.random, [&](const Grouping& term) {
                         return term.levels() == common.levels() && term.nested_in(common);
                       });
  const Grouping cells = a.crossed(b);
  return is_term && equally_filled(cells) &&
         std::int64_t{cells.levels()} * common.levels() == std::int64_t{a.levels()} * b.levels();
}

}  // namespace

// The model's terms run from most levels to fewest, so a term's finer ones all come before it.
Anova::Anova(const Model& model) : model_(&model), finer_(model.parameters()), df_(model.parameters(), -1) {
  const int residual = model.parameters() - 1;
  df_[residual] += model.samples();
  for (int k = residual - 1; k >= 0; --k) {
    for (int other = 0; other < k; ++other) {
      if (model.random[other].nested_in(model.random[k])) finer_[k].push_back(other);
    }
    finer_[k].push_back(residual);
    df_[k] += model.random[k].levels();
    for (const int other : finer_[k]) df_[other] -= df_[k];
  }
}

std::optional<Anova> Anova::of(const Model& model) {
  if (!std::ranges::all_of(model.random, equally_filled)) return std::nullopt;
  for (int b = 1; b < std::ssize(model.random); ++b) {
    for (int a = 0; a < b; ++a) {
      if (!orthogonal(model, model.random[a], model.random[b])) return std::nullopt;
    }
  }
  Anova anova(model);
  return std::ranges::min(anova.df_) > 0 ? std::optional(std::move(anova)) : std::nullopt;
}

std::vector<AnovaRow> Anova::table(const Vector& y) const {
  const int residual = model_->parameters() - 1;
  std::vector<AnovaRow> rows(residual + 1);
  Vector rest = y.array() - y.mean();
  const double rounding = 1e-20 * rest.squaredNorm();
  Vector means(y.size());
  for (int k = residual - 1; k >= 0; --k) {
    const Grouping& term = model_->random[k];
    term.sum_levels(rest.data(), means.data());
    means.head(term.levels()) /= term.size(0);
    for (int i = 0; i < term.samples(); ++i) rest[i] -= means[term.level(i)];
    rows[k].sum_of_squares = term.size(0) * means.head(term.levels()).squaredNorm();
  }
  rows[residual].sum_of_squares = rest.squaredNorm();
  for (int k = 0; k <= residual; ++k) {
    if (rows[k].sum_of_squares < rounding) rows[k].sum_of_squares = 0;
    rows[k].df = df_[k];
    rows[k].estimate = rows[k].mean_square = rows[k].sum_of_squares / df_[k];
  }

  // A mean square estimates the sum of level size times variance, over its own term and all finer ones.
  const auto size = [&](int k) { return k == residual ? 1 : model_->random[k].size(0); };
  for (int k = 0; k < residual; ++k) {
    for (const int other : finer_[k]) {
      rows[k].estimate -= size(other) * rows[other].estimate;
      if (finer_[other].size() + 1 != finer_[k].size()) continue;
      rows[k].f = if_finite(rows[k].mean_square / rows[other].mean_square);
      if (rows[k].f) rows[k].p = f_tail(*rows[k].f, df_[k], df_[other]);
    }
    rows[k].estimate /= size(k);
  }
  return rows;
}

}  // namespace holdfast::mixed
