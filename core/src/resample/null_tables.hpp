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
  Vector singular_values_;                  ///< For scores.
  std::optional<Panels<double>> loadings_;  ///< For features: L Lᵀ is the centred table's XᵀX.
  Eigen::MatrixXf hub_;  ///< For the features of a large table: one rotation of them, each of length 1.
  Eigen::RowVectorXd lengths_;
};

}  // namespace holdfast
