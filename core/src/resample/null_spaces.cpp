#include "resample/null_spaces.hpp"

#include <numbers>
#include <utility>

#include "resample/null_tables.hpp"
#include "resample/rotation.hpp"
#include "support/subspace.hpp"

namespace holdfast {
namespace {

/// A rotation keeps every mean and variance, so a selection or scaling that uses only those would come out the same.
bool must_refit(const FeatureRule& rule, NullModel model) {
  const bool rotation = keeps_covariance(model);
  const bool same_selection = rule.top == 0 || (rotation && rule.filter != Filter::mad);
  const bool same_scaling =
      rule.scale == Scale::none || (rotation && (rule.scale == Scale::center || rule.scale == Scale::zscore));
  return !same_selection || !same_scaling;
}

/// Reflects the samples so that the unit vector `axis` becomes one whose entries are spread evenly.
void flatten(Matrix& gram, const Vector& axis, Random& random) {
  const Vector mirror = std::numbers::sqrt2 * (axis - random_centred_frame(gram.rows(), 1, random, true)).normalized();
  Vector pull = gram * mirror;
  pull -= mirror.dot(pull) / 2 * mirror;
  for (Index j = 0; j < gram.cols(); ++j) gram.col(j) -= mirror * pull[j] + pull * mirror[j];
}

}  // namespace

NullSpaces rotated_distances(Matrix gram, NullModel model, std::uint64_t seed) {
  Random for_hub(seed, "hub");
  const Rotation to_hub(gram.rows(), for_hub);
  Matrix first_axis(gram.rows(), 0);
  if (model == NullModel::gradient) first_axis = leading_eigenpairs(product_with(gram), gram.rows(), 1).vectors;
  to_hub.apply(first_axis);
  // One matrix of doubles at a time is all that the largest tables leave room for.
  RotatableGram hub(std::exchange(gram, {}));
  hub = RotatableGram(hub.rotated(to_hub));
  return [first_axis, hub = std::move(hub)](Random& random) {
    const Rotation rotation(first_axis.rows(), random);
    Matrix rotated = hub.rotated(rotation);
    if (first_axis.size() > 0) {
      Matrix axis = first_axis;
      rotation.apply(axis);
      flatten(rotated, axis, random);
    }
    return space_of_gram(std::move(rotated));
  };
}

NullSpaces null_spaces(const Prepared& prepared, NullModel model, bool needs_features, std::uint64_t seed) {
  const Space& space = prepared.space;
  const bool refits = must_refit(prepared.rule, model);
  const bool only_distances =
      !refits && !needs_features && space.distance == Distance::euclidean && model != NullModel::cholesky;
  if (only_distances && keeps_covariance(model) && rotates_in_layers(space.size(), space.points.cols())) {
    return rotated_distances(gram_of(space), model, seed);
  }
  const auto form = only_distances ? NullTables::Form::scores : NullTables::Form::features;
  return [refits, rule = prepared.rule, distance = space.distance,
          tables = NullTables(refits ? prepared.table : space.points, model, form, seed)](Random& random) {
    Matrix table = tables.draw(random);
    if (refits) table = fit_features(table, rule).apply(table);
    return make_space(std::move(table), distance);
  };
}

double null_space_bytes(const Prepared& prepared, NullModel model) {
  const Index refitted = must_refit(prepared.rule, model) ? prepared.table.size() : 0;
  return sizeof(double) *
         static_cast<double>(prepared.space.distances.size() + 3 * prepared.space.points.size() + refitted);
}

}  // namespace holdfast
