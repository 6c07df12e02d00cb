#include "resample/null_spaces.hpp"

#include <numbers>
#include <utility>

#include "cluster/kmeans.hpp"
#include "cluster/method.hpp"
#include "resample/rotation.hpp"
#include "support/mirror.hpp"
#include "support/panels.hpp"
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

/// The distances of a large table's rotations, at a cost of samples².
NullSpaces rotated_distances(Matrix gram, NullModel model, std::uint64_t seed) {
  const Rotation to_hub = rotation_to_hub(gram.rows(), seed);
  Matrix first_axis(gram.rows(), 0);
  if (model == NullModel::gradient) first_axis = leading_eigenpairs(product_with(gram), gram.rows(), 1).vectors;
  to_hub.apply(first_axis);
  // One matrix of doubles at a time is all that the largest tables leave room for.
  RotatableGram hub(std::exchange(gram, {}));
  gram = hub.rotated(to_hub);
  mirror_lower(gram);
  hub = RotatableGram(std::exchange(gram, {}));
  return [first_axis, hub = std::move(hub)](Random& random) {
    const Rotation rotation(first_axis.rows(), random);
    Matrix rotated = hub.rotated(rotation);
    if (first_axis.size() > 0) {
      Matrix axis = first_axis;
      rotation.apply(axis);
      mirror_lower(rotated);
      flatten(rotated, axis, random);
    }
    return space_of_gram(std::move(rotated));
  };
}

/// In single precision, like the rotations of a large table. It takes half the time.
Space rough_space(const Matrix& scores) {
  const double unit = std::max(scores.cwiseAbs().maxCoeff(), 1e-300);
  Matrix gram = lower_pair_sums(Panels<float>(scores / unit), Multiply(), {});
  gram.triangularView<Eigen::Lower>() *= unit * unit;
  return space_of_gram(std::move(gram));
}

}  // namespace

NullSpaces euclidean_spaces(NullTables tables, Algorithm algorithm) {
  return [algorithm, tables = std::move(tables)](Random& random) { return euclidean_space(tables(random), algorithm); };
}

NullSpaces euclidean_nulls(const Matrix& points, const std::function<Matrix()>& gram, NullModel model,
                           Algorithm algorithm, std::uint64_t seed, const Execution& execution) {
  if (method_of(algorithm).needs_features || model == NullModel::cholesky) {
    return euclidean_spaces(null_tables(points, model, seed, execution), algorithm);
  }
  if (!rotates_in_layers(points.rows(), points.cols())) {
    return euclidean_spaces(null_scores(points, model, execution), algorithm);
  }
  if (keeps_covariance(model)) return rotated_distances(gram(), model, seed);
  return [scores = null_scores(points, model, execution)](Random& random) { return rough_space(scores(random)); };
}

bool may_need_table(const PipelineOptions& options, NullModel model) {
  // An open choice of scale can end in z-scores, and any `top` stands for a selection.
  return must_refit({options.top.value_or(1), options.filter, options.scale.value_or(Scale::zscore)}, model);
}

NullSpaces null_spaces(const Prepared& prepared, NullModel model, Algorithm algorithm, bool subsets_features,
                       std::uint64_t seed) {
  const Space& space = prepared.space;
  const bool refits = must_refit(prepared.rule, model);
  if (!refits && !subsets_features && space.distance == Distance::euclidean) {
    return euclidean_nulls(space.points, [&] { return gram_of(space); }, model, algorithm, seed);
  }
  return [refits, rule = prepared.rule, distance = space.distance,
          tables = null_tables(refits ? prepared.table : space.points, model, seed)](Random& random) {
    Matrix table = tables(random);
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
