#pragma once

#include <functional>
#include <memory>

#include "cluster/clusterer.hpp"
#include "support/prefetch.hpp"

namespace holdfast {

/// A symmetric matrix. One that fits the cache is always stored, and a larger one may be worked out as it is read.
class Dissimilarities {
 public:
  /// Writes a sample's entries for some others.
  using Read = std::function<void(int sample, Members others, double* found)>;

  /// The entries of a matrix, which must outlive this, or their squares.
  explicit Dissimilarities(const Matrix& matrix, bool square_them = false);

  Dissimilarities(int size, Read read);

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool is_large() const { return outgrows_cache<double>(static_cast<std::size_t>(size_) * size_); }

  /// Only if it is not large.
  [[nodiscard]] const double* row(int sample) const { return matrix_->col(sample).data(); }

  [[nodiscard]] double between(int sample, int other) const {
    if (!read_) return row(sample)[other];
    double found = 0;
    read_(sample, std::span(&other, 1), &found);
    return found;
  }

  void read(int sample, Members others, double* found) const;

 private:
  int size_;
  const Matrix* matrix_ = nullptr;
  std::shared_ptr<Matrix> own_matrix_;
  Read read_;  ///< If nothing is stored.
};

}  // namespace holdfast
