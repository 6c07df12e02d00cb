#pragma once

namespace holdfast {

/// How tables of one population are made to resemble the user's.
enum class NullModel {
  rotation,     ///< A random rotation of the samples: every mean, variance and correlation is kept exactly.
  reverse_pca,  ///< Normal principal scores, mapped back to the features (John et al. 2020).
  cholesky,     ///< Normal noise times the Cholesky factor of the covariance.
  gradient,     ///< A rotation that spreads the samples evenly along the first principal component.
};

inline bool keeps_covariance(NullModel model) { return model == NullModel::rotation || model == NullModel::gradient; }

}  // namespace holdfast
