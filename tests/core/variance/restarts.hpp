#pragma once

#include "designs.hpp"
#include "variance/feature_fit.hpp"

namespace holdfast::designs {

/// The best criterion of many descents from random points, on random faces of the boundary.
inline double best_of_restarts(const mixed::Model& model, Vector y, bool restricted, int restarts, Random& random) {
  mixed::Likelihood likelihood(model, restricted);
  const double unit = mixed::standardise(y);
  likelihood.set_feature(y);
  mixed::Optimiser optimiser(likelihood, model);
  mixed::Optimum point(model.parameters());
  double best = std::numeric_limits<double>::infinity();
  for (int start = 0; start < restarts; ++start) {
    for (double& variance : point.variances) variance = random.uniform() < 0.4 ? 0 : std::exp(2 * random.normal());
    point.variances[model.parameters() - 1] = 1;
    optimiser.descend(point, {1e-9});
    if (point.outcome == mixed::Outcome::converged) best = std::min(best, point.criterion);
  }
  return best + likelihood.constant(unit);
}

}  // namespace holdfast::designs
