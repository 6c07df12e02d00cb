#include "cluster/agglomeration/dissimilarities.hpp"

#include <utility>

#include "cluster/agglomeration/scan.hpp"
#include "holdfast/checkpoint.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

template <class ValueOf = std::identity>
void read_from(const Matrix& matrix, int sample, Members others, double* found, ValueOf value_of = {}) {
  const double* const row = matrix.col(sample).data();
  prefetch_for(others.size(), row, matrix.rows());
  gather(row, others, found, value_of);
}

}  // namespace

Dissimilarities::Dissimilarities(const Matrix& matrix, bool square_them)
    : size_(static_cast<int>(matrix.rows())), matrix_(&matrix) {
  if (!square_them) return;
  *this = Dissimilarities(size_, [&matrix](int sample, Members others, double* found) {
    read_from(matrix, sample, others, found, [](auto distance) { return distance * distance; });
  });
}

Dissimilarities::Dissimilarities(int size, Read read) : size_(size) {
  if (is_large()) {
    read_ = std::move(read);
    return;
  }
  own_matrix_ = std::make_shared<Matrix>(size, size);
  const Indices everyone = all_indices(size);
  for (const int sample : everyone) read(sample, everyone, own_matrix_->col(sample).data());
  matrix_ = own_matrix_.get();
}

void Dissimilarities::read(int sample, Members others, double* found) const {
  checkpoint(4.0 * static_cast<double>(others.size()));
  if (read_) {
    read_(sample, others, found);
  } else {
    read_from(*matrix_, sample, others, found);
  }
}

}  // namespace holdfast
