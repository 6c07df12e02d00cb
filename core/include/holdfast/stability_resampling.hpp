#pragma once

#include "holdfast/types.hpp"

namespace holdfast {

enum class Perturbation {
  subsample,  ///< A share of the samples, without replacement.
  bootstrap,  ///< The distinct samples of a draw with replacement, as fpc clusters by default.
  noise,      ///< Every sample, with Gaussian noise added to its features.
};

/// Which samples each resample holds.
struct DrawPlan {
  Perturbation perturbation = Perturbation::subsample;
  double fraction = 0.8;
  Labels donors;               ///< Samples with the same number are drawn together. Empty draws them singly.
  std::vector<Indices> given;  ///< Used in place of random draws, and clustered in their own order.
};

}  // namespace holdfast
