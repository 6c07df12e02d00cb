#include "variance/fixed_effects.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/linalg.hpp"
#include "variance/distributions.hpp"
#include "variance/feature_fit.hpp"

namespace holdfast::mixed {
namespace {

constexpr int most_levels_for_all_pairs = 12;

}  // namespace

FixedEffects::FixedEffects(const VarianceDesign& design, const Terms& terms) : design_(&design), terms_(&terms) {
  effects_.push_back({{}, Grouping(Indices(terms.samples(), 0)), 0});
  for (std::size_t t = 0; t < terms.random.size(); ++t) effects_.push_back({design.random[t], terms.random[t], 0});
  std::erase_if(effects_, [&](const Effect& effect) { return effect.grouping.levels() == terms.samples(); });
  for (const int column : design.fixed) {
    if (design.columns[column].categorical) {
      effects_.push_back({{column}, column_grouping(design.columns[column], terms.rows), 0});
    } else {
      numbers_.push_back(column);
    }
  }
  const auto largest = std::ranges::max_element(effects_, {}, [](const Effect& e) { return e.grouping.levels(); });
  std::rotate(effects_.begin(), largest, largest + 1);
  for (Effect& effect : std::span(effects_).subspan(1)) {
    effect.start = width_;
    width_ += effect.grouping.levels();
  }
  width_ += static_cast<int>(numbers_.size());
  effects_.front().start = width_;
}

std::optional<FixedEffects> FixedEffects::fit(const VarianceDesign& design, const Terms& terms, const Vector& y) {
  FixedEffects fitted(design, terms);
  const double width = fitted.width_;
  if ((width + terms.samples()) * width * width > 5e9 || terms.samples() * width > 5e7) return std::nullopt;
  fitted.solve(y);
  return fitted;
}

void FixedEffects::solve(const Vector& y) {
  const int n = terms_->samples();
  Matrix samples = Matrix::Zero(width_ + 1, n);
  for (const Effect& effect : std::span(effects_).subspan(1)) {
    for (int i = 0; i < n; ++i) samples(effect.start + effect.grouping.level(i), i) = 1;
  }
  ranges_.resize(std::ssize(numbers_));
  for (Index k = 0; k < ranges_.size(); ++k) {
    Vector values(n);
    for (int i = 0; i < n; ++i) values[i] = *design_->columns[numbers_[k]].values[terms_->rows[i]];
    ranges_[k] = standardise(values);
    samples.row(width_ - ranges_.size() + k) = values;
  }
  samples.row(width_) = y.array() - y.mean();
  const Vector lengths = samples.rowwise().squaredNorm();

  const Grouping& absorbed = effects_.front().grouping;
  level_means_ = Matrix::Zero(width_ + 1, absorbed.levels());
  for (int l = 0; l < absorbed.levels(); ++l) {
    for (const int i : absorbed.members(l)) level_means_.col(l) += samples.col(i);
    level_means_.col(l) /= absorbed.size(l);
    for (const int i : absorbed.members(l)) samples.col(i) -= level_means_.col(l);
  }
  const Matrix products = row_gram(samples);
  swept_ = Square(width_ + 1);
  for (int j = 0; j <= width_; ++j) std::copy_n(products.col(j).data(), j + 1, swept_.column(j));
  const std::vector<bool> independent = swept_.sweep_independent(1e-10 * lengths.head(width_));
  for (int j = 0; j < width_; ++j) (independent[j] ? independent_ : dependent_).push_back(j);

  residual_df_ = n - absorbed.levels() - static_cast<int>(independent_.size());
  residuals_ = samples.row(width_);
  leverages_.resize(n);
  for (int i = 0; i < n; ++i) {
    for (const int j : independent_) residuals_[i] -= samples(j, i) * swept_(j, width_);
    leverages_[i] = 1.0 / absorbed.size(absorbed.level(i)) + inverse_form(samples.col(i).data());
  }
  if (residuals_.squaredNorm() < 1e-20 * lengths[width_]) residuals_.setZero();
}

double FixedEffects::inverse_form(const double* x) const {
  double sum = 0;
  for (const int j : independent_) {
    if (x[j] == 0) continue;
    for (const int i : independent_) sum -= x[i] * swept_(i, j) * x[j];
  }
  return sum;
}

std::vector<LevelContrast> FixedEffects::contrasts(double confidence) const {
  std::vector<LevelContrast> out;
  for (int column = 0; column < std::ssize(design_->columns); ++column) {
    if (std::ranges::count(effects_, Indices{column}, &Effect::columns) > 0)
      add_level_contrasts(column, confidence, out);
  }
  for (Index k = 0; k < ranges_.size(); ++k) {
    out.emplace_back().column = numbers_[k];
    if (ranges_[k] == 0) continue;
    const Vector weights = Vector::Unit(width_ + level_means_.cols(), width_ - ranges_.size() + k) / ranges_[k];
    estimate(weights, confidence, out.back());
  }
  return out;
}

void FixedEffects::add_level_contrasts(int column, double confidence, std::vector<LevelContrast>& out) const {
  const Grouping factor = column_grouping(design_->columns[column], terms_->rows);
  std::vector<const Effect*> involved;
  Grouping partners(Indices(factor.samples(), 0));
  for (const Effect& effect : effects_) {
    if (std::ranges::count(effect.columns, column) == 0) continue;
    involved.push_back(&effect);
    for (const int other : effect.columns) {
      if (other != column) partners = partners.crossed(column_grouping(design_->columns[other], terms_->rows));
    }
  }
  const auto compare = [&](int a, int b) {
    Indices sample_of_b(partners.levels(), -1);
    for (const int i : factor.members(b)) sample_of_b[partners.level(i)] = i;
    Vector weights = Vector::Zero(width_ + level_means_.cols());
    int shared = 0;
    for (const int i : factor.members(a)) {
      const int match = std::exchange(sample_of_b[partners.level(i)], -1);
      if (match < 0) continue;
      ++shared;
      for (const Effect* effect : involved) {
        ++weights[effect->start + effect->grouping.level(i)];
        --weights[effect->start + effect->grouping.level(match)];
      }
    }
    out.push_back({column, factor.code(a), factor.code(b), {}, {}, {}, {}, {}});
    if (shared > 0) estimate(weights / shared, confidence, out.back());
  };
  for (int b = 0; b < (factor.levels() <= most_levels_for_all_pairs ? factor.levels() : 1); ++b) {
    for (int a = b + 1; a < factor.levels(); ++a) compare(a, b);
  }
}

// An absorbed level's effect is its mean less what the other columns explain of it. The rest of the contrast is
// estimable if its weight on each dependent column is the one that the independent columns imply.
void FixedEffects::estimate(const Vector& weights, double confidence, LevelContrast& out) const {
  Vector rest = weights.head(width_);
  double value = 0;
  double spread = 0;
  for (int l = 0; l < level_means_.cols(); ++l) {
    const double weight = weights[width_ + l];
    if (weight == 0) continue;
    rest -= weight * level_means_.col(l).head(width_);
    value += weight * level_means_(width_, l);
    spread += weight * weight / effects_.front().grouping.size(l);
  }
  const auto implied = [&](int j) {
    double sum = 0;
    for (const int i : independent_) sum += rest[i] * swept_(i, j);
    return sum;
  };
  const double tolerance = 1e-7 * weights.cwiseAbs().maxCoeff();
  if (std::ranges::any_of(dependent_, [&](int j) { return std::abs(rest[j] - implied(j)) > tolerance; })) return;
  value += implied(width_);
  out.estimate = value;
  if (residual_df_ <= 0) return;
  const double error = std::sqrt((spread + inverse_form(rest.data())) * residuals_.squaredNorm() / residual_df_);
  if (error == 0 || !std::isfinite(error)) return;
  const double margin = error * t_quantile(0.5 + confidence / 2, residual_df_);
  out.standard_error = error;
  out.lower = value - margin;
  out.upper = value + margin;
  out.p = f_tail(std::pow(value / error, 2), 1, residual_df_);
}

}  // namespace holdfast::mixed
