#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

namespace holdfast {

using Index = Eigen::Index;
using Vector = Eigen::VectorXd;

/// In a table, rows are samples, each feature is contiguous, and a missing value is NaN.
using Matrix = Eigen::MatrixXd;
using MatrixView = Eigen::Ref<const Matrix>;

/// Positions of samples or features, from 0.
using Indices = std::vector<int>;

/// One cluster number a sample: from 0 in the core, from 1 in what users see.
using Labels = std::vector<int>;

/// A number that the data may leave undefined.
using Maybe = std::optional<double>;

/// The input cannot be analysed. The message is for the user, and names the cause and the remedy.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace holdfast
