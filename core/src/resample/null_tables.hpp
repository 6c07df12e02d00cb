#pragma once

#include "holdfast/execution.hpp"
#include "holdfast/null_model.hpp"
#include "support/panels.hpp"
#include "support/random.hpp"

namespace holdfast {

/// `columns` orthonormal vectors that each sum to zero, uniformly distributed. At most `rows` - 1 exist.
/// With `flat_first`, the entries of the first are spread evenly and not normally.
[[nodiscard]] Matrix random_centred_frame(Index rows, Index columns, Random& random, bool flat_first = false);

/// Draws tables of one population with a given table's means and covariance.
class NullTables {
 public:
  enum class Form {
    features,  ///< In the table's own features.
    scores,    ///< In principal components, which is much cheaper and gives the same Euclidean distances.
  };

  NullTables(const MatrixView& table, NullModel model, Form form, std::uint64_t seed = 0,
             const Execution& execution = {});

  [[nodiscard]] Matrix draw(Random& random) const;

 private:
  Index samples_;
  Index rank_ = 0;
  NullModel model_;
  Eigen::RowVectorXd means_;
  Vector singular_values_;  ///< For scores.
  /// Features are drawn in single precision, as if each had length 1, from the hub or else from the loadings.
  Eigen::RowVectorXd lengths_;
  Eigen::MatrixXf hub_;     ///< One rotation of a large table.
  Panels<float> loadings_;  ///< L Lᵀ is the centred table's XᵀX.
};

}  // namespace holdfast
