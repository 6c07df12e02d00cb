#include "variance/elimination.hpp"

#include <cmath>
#include <utility>

namespace holdfast::mixed {

std::span<const Entry> Elimination::level_sums(int level) const {
  return {sums_.data() + sums_start_[level], sums_.data() + sums_start_[level + 1]};
}

void Elimination::set_feature(const Vector& y) {
  double* const response = products_.column(plan_.response);
  for (int k = 0; k < std::ssize(plan_.kept); ++k) {
    model_.random[plan_.kept[k]].sum_levels(y.data(), response + plan_.start[k]);
  }
  for (int j = 0; j < model_.fixed_count(); ++j) response[plan_.start.back() + j] = model_.fixed.basis.col(j).dot(y);
  response[plan_.response] = y.squaredNorm();
  if (plan_.eliminated.empty()) return;

  model_.random[0].sum_levels(y.data(), level_response_.data());
  class_response_.setZero();
  for (int l = 0; l < level_response_.size(); ++l) {
    const double sum = level_response_[l];
    double* const target = class_response_.col(class_of_[l]).data();
    for (const Entry& entry : level_sums(l)) target[entry.position] += entry.value * sum;
    target[plan_.response] += sum * sum;
  }
  for (const auto& [parent, slot] : response_slot_) parents_[parent].children[slot] = 0;
  for (int l = 0; const auto& [parent, slot] : response_slot_) parents_[parent].children[slot] += level_response_[l++];
}

void Elimination::reduce(const Vector& ratios, Reduced& out) {
  out.products = products_;
  for (Square& slope : out.slope) slope.clear();
  for (Square& curvature : out.curvature) curvature.clear();
  out.determinant = {};
  out.determinant_slope = {};
  out.determinant_curvature = {};
  if (!plan_.eliminated.empty()) eliminate_first(ratios[0], out);
  if (!parents_.empty()) eliminate_second(ratios[plan_.eliminated[1]], out);
}

// A level of size n takes b b' * ratio / (1 + ratio * n) from M.
void Elimination::eliminate_first(double ratio, Reduced& out) {
  const std::array targets{out.products.column(0), out.slope[0].column(0), out.curvature[0].column(0)};
  const int size = products_.size();
  const int response = plan_.response * products_.stride();
  for (int c = 0; SizeClass& level : classes_) {
    const double growth = 1 + ratio * level.size;
    const double shrink = level.shrink = 1 / growth;
    const std::array weights{-ratio * shrink, -shrink * shrink, 2 * level.size * shrink * shrink * shrink};
    for (const auto [position, value] : level.products) {
      for (int order = 0; order < 3; ++order) targets[order][position] += weights[order] * value;
    }
    const double* const sums = class_response_.col(c++).data();
    for (int i = 0; i < size; i += 2) {
      const Pair part = load(sums + i);
      for (int order = 0; order < 3; ++order) {
        store(targets[order] + response + i, load(targets[order] + response + i) + weights[order] * part);
      }
    }
    if (level.levels > 8) {
      out.determinant.add_log(level.levels * std::log(growth));
    } else {
      for (int i = 0; i < level.levels; ++i) out.determinant.multiply(growth);
    }
    out.determinant_slope[0] += level.levels * level.size * shrink;
    out.determinant_curvature[0] -= level.levels * level.size * shrink * level.size * shrink;
  }
}

void Elimination::eliminate_second(double ratio, Reduced& out) {
  for (const Parent& parent : parents_) eliminate_parent(parent, ratio, out);
  const int size = products_.size();
  for (int j = 0; j < size; ++j) {
    for (int i = 0; i <= j; ++i) {
      const auto [plain, by_first, twice] = std::exchange(taken_[j * size + i], {});
      out.products(i, j) -= plain[0];
      out.slope[1](i, j) = -plain[1];
      out.slope[0](i, j) -= by_first[0];
      out.curvature[1](i, j) = -by_first[1];
      out.curvature[0](i, j) -= twice[0];
      out.curvature[2](i, j) = -twice[1];
    }
  }
}

// With the first term gone, a level has effective size n and sums b, which depend on the first ratio, and it takes
// b b' * h from M, where h = ratio / (1 + ratio * n). Digits say by which ratios a quantity is differentiated.
void Elimination::eliminate_parent(const Parent& parent, double ratio, Reduced& out) {
  const int width = parent.width();
  double* const b = scratch_.col(0).data();
  double* const b1 = scratch_.col(1).data();
  double* const b11 = scratch_.col(2).data();
  for (int i = 0; i < width; i += 2) {
    std::array<Pair, 3> sums{};
    const double* child = parent.children.data() + i;
    for (const int c : parent.classes) {
      const double decay = -classes_[c].size * classes_[c].shrink;
      const Pair part = classes_[c].shrink * load(child);
      sums[0] += part;
      sums[1] += decay * part;
      sums[2] += decay * (decay * part);
      child += width;
    }
    store(b + i, sums[0]);
    store(b1 + i, sums[1]);
    store(b11 + i, 2 * sums[2]);
  }

  const auto count = static_cast<int>(parent.columns.size());
  const double n = b[count];
  const double n1 = b1[count];
  const double shrink = 1 / (1 + ratio * n);
  const double h = ratio * shrink;
  const double h1 = -h * h * n1;
  const double h2 = shrink * shrink;
  const double h11 = -2 * h * h1 * n1 - h * h * b11[count];
  const double h12 = -2 * h * h2 * n1;
  const double h22 = -2 * n * h2 * shrink;
  out.determinant.multiply(1 + ratio * n);
  out.determinant_slope[0] += h * n1;
  out.determinant_slope[1] += n * shrink;
  out.determinant_curvature[0] += h * b11[count] + h1 * n1;
  out.determinant_curvature[1] += h2 * n1;
  out.determinant_curvature[2] -= n * n * h2;

  // The lanes hold (M, M2), (M1, M12) and (M11, M22).
  const int* const columns = parent.columns.data();
  for (int j = 0; j < count; ++j) {
    std::array<Pair, 3>* const taken = taken_.data() + columns[j] * products_.size();
    const Pair plain = b[j] * Pair{h, h2};
    const Pair by_first = b[j] * Pair{h1, h12} + b1[j] * Pair{h, h2};
    const Pair twice = b[j] * Pair{h11, h22} + Pair{2 * h1 * b1[j] + h * b11[j], 0};
    const Pair crossed{2 * by_first[0], 0};
    const Pair last{plain[0], 0};
    for (int i = 0; i <= j; ++i) {
      const double own = b[i];
      const double own1 = b1[i];
      const double own11 = b11[i];
      std::array<Pair, 3>& entry = taken[columns[i]];
      entry[0] += own * plain;
      entry[1] += own * by_first + own1 * plain;
      entry[2] += own * twice + own1 * crossed + own11 * last;
    }
  }
}

}  // namespace holdfast::mixed
