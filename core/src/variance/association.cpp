#include <algorithm>
#include <cmath>
#include <utility>

#include "holdfast/variance_association.hpp"
#include "resample/monte_carlo.hpp"
#include "support/parallel.hpp"
#include "support/random.hpp"
#include "support/statistics.hpp"
#include "variance/feature_fit.hpp"
#include "variance/terms.hpp"

namespace holdfast {
namespace {

using mixed::Grouping;

/// The strength of association once the clusters' samples are read through `order`.
using Strength = std::function<double(const Indices& order)>;

Strength cramers_v(const Grouping& clusters, const Grouping& levels) {
  return [&clusters, levels, counts = Indices(levels.levels())](const Indices& order) mutable {
    double sum = 0;
    for (int c = 0; c < clusters.levels(); ++c) {
      for (const int i : clusters.members(c)) ++counts[levels.level(order[i])];
      for (int l = 0; l < levels.levels(); ++l) {
        const double count = std::exchange(counts[l], 0);
        sum += count / clusters.size(c) * count / levels.size(l);
      }
    }
    return std::sqrt(std::clamp((sum - 1) / (std::min(clusters.levels(), levels.levels()) - 1), 0.0, 1.0));
  };
}

Strength eta_squared(const Grouping& clusters, const Vector& centred) {
  return [&clusters, centred, total = centred.squaredNorm()](const Indices& order) {
    double between = 0;
    for (int c = 0; c < clusters.levels(); ++c) {
      double sum = 0;
      for (const int i : clusters.members(c)) sum += centred[order[i]];
      between += sum * sum / clusters.size(c);
    }
    return std::min(between / total, 1.0);
  };
}

/// Empty if the column cannot tell the clusters apart, or must.
Strength strength_for(const Grouping& clusters, const DesignColumn& column, const Indices& rows) {
  if (column.categorical) {
    const Grouping levels = mixed::column_grouping(column, rows);
    return levels.levels() > 1 && levels.levels() < levels.samples() ? cramers_v(clusters, levels) : Strength{};
  }
  Vector values(rows.size());
  for (Index i = 0; i < values.size(); ++i) values[i] = *column.values[rows[i]];
  return mixed::standardise(values) > 0 ? eta_squared(clusters, values) : Strength{};
}

}  // namespace

Association association(const Labels& labels, const DesignColumn& column, const AssociationOptions& options,
                        const Execution& execution) {
  if (labels.size() != column.values.size()) throw InputError("\"" + column.name + "\" needs one value a label.");
  if (options.permutations < 1) throw InputError("Give at least one permutation.");
  Indices rows = all_indices(std::ssize(labels));
  std::erase_if(rows, [&](int i) { return labels[i] < 0 || !column.values[i] || !std::isfinite(*column.values[i]); });
  Labels kept(rows.size());
  std::ranges::transform(rows, kept.begin(), [&](int i) { return labels[i]; });
  const Grouping clusters(std::move(kept));
  const int n = clusters.samples();

  Association result{
      column.categorical ? AssociationMeasure::cramers_v : AssociationMeasure::eta_squared, n, {}, {}, {}};
  if (clusters.levels() < 2 || clusters.levels() == n) return result;
  const Strength strength = strength_for(clusters, column, rows);
  if (!strength) return result;
  result.strength = strength(all_indices(n));
  Vector shuffled(options.permutations);
  for_each_index(options.permutations, execution, [&, strength](int index) {
    Indices order = all_indices(n);
    Random(options.seed, "association", index).shuffle(order);
    shuffled[index] = strength(order);
  });
  result.chance = shuffled.mean();
  // Equal tables can round differently, and a tie counts as extreme.
  result.p = monte_carlo_p((shuffled.array() >= *result.strength - 1e-10).count(), options.permutations);
  return result;
}

}  // namespace holdfast
