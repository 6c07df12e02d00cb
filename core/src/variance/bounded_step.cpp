#include "variance/bounded_step.hpp"

namespace holdfast::mixed {

Maybe BoundedStep::solve(const Vector& gradient, const Matrix& curvature, const Vector& least, int held) {
  const auto size = static_cast<int>(step_.size());
  for (int k = 0; k < size; ++k) {
    step_[k] = 0;
    is_free_[k] = k != held && (least[k] < 0 || gradient[k] < 0);
  }
  for (int round = 0; round < 4 * size; ++round) {
    if (!solve_free(gradient, curvature)) return std::nullopt;
    if (!advance(least)) continue;
    int release = 0;
    while (release < size && (is_free_[release] || release == held || slope(gradient, curvature, release) >= 0))
      ++release;
    if (release == size) break;
    is_free_[release] = true;
  }
  double decrease = 0;
  for (int k = 0; k < size; ++k) decrease -= 0.5 * step_[k] * (gradient[k] + slope(gradient, curvature, k));
  return decrease;
}

double BoundedStep::slope(const Vector& gradient, const Matrix& curvature, int k) const {
  double sum = gradient[k];
  for (Index l = 0; l < step_.size(); ++l) sum += curvature(l, k) * step_[l];
  return sum;
}

/// L D L' in place, with D inverted on the diagonal. The ridge copes with terms that are identified only as a sum.
bool BoundedStep::solve_free(const Vector& gradient, const Matrix& curvature) {
  int count = 0;
  for (int k = 0; k < step_.size(); ++k) {
    if (is_free_[k]) free_[count++] = k;
  }
  free_count_ = count;
  for (int j = 0; j < count; ++j) {
    double pivot = curvature(free_[j], free_[j]) * (1 + 1e-10);
    double right = -slope(gradient, curvature, free_[j]);
    for (int i = 0; i < j; ++i) {
      double entry = curvature(free_[i], free_[j]);
      for (int k = 0; k < i; ++k) entry -= factor_(k, i) * factor_(j, k);
      factor_(j, i) = entry;
      factor_(i, j) = entry * factor_(i, i);
      pivot -= entry * factor_(i, j);
      right -= factor_(i, j) * direction_[i];
    }
    if (!(pivot > 0)) return false;
    factor_(j, j) = 1 / pivot;
    direction_[j] = right;
  }
  for (int j = count - 1; j >= 0; --j) {
    direction_[j] *= factor_(j, j);
    for (int i = j + 1; i < count; ++i) direction_[j] -= factor_(j, i) * direction_[i];
  }
  return true;
}

/// Moves along the direction. Returns false if a bound stopped it, which is then active.
bool BoundedStep::advance(const Vector& least) {
  double length = 1;
  int blocker = -1;
  for (int j = 0; j < free_count_; ++j) {
    const double room = least[free_[j]] - step_[free_[j]];
    if (direction_[j] >= 0 || length * direction_[j] >= room) continue;
    length = room / direction_[j];
    blocker = free_[j];
  }
  for (int j = 0; j < free_count_; ++j) step_[free_[j]] += length * direction_[j];
  if (blocker < 0) return true;
  step_[blocker] = least[blocker];
  is_free_[blocker] = false;
  return false;
}

}  // namespace holdfast::mixed
