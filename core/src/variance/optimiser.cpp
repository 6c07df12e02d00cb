#include "variance/optimiser.hpp"

#include <algorithm>
#include <cmath>

namespace holdfast::mixed {
namespace {

constexpr int most_steps = 200;
constexpr double least_residual_share = 1e-9;

/// Below this share of the residual, a variance changes nothing that rounding does not.
constexpr double least_ratio = 1e-9;

/// Newton's method takes over once scoring expects to gain less than this.
constexpr double newton_range = 0.3;

}  // namespace

Optimiser::Optimiser(Likelihood& likelihood, const Model& model)
    : likelihood_(likelihood),
      samples_(model.samples()),
      solver_(model.parameters()),
      least_(model.parameters()),
      step_(model.parameters()),
      trial_(model.parameters()) {}

bool Optimiser::residual_vanishes(const Vector& variances) {
  return variances[variances.size() - 1] <= 2 * least_residual_share * variances.sum();
}

void Optimiser::descend(Optimum& point, const Descent& descent) {
  const int held = descent.held;
  const Index last = point.variances.size() - 1;
  const bool rescale = held < 0 || point.variances[held] == 0;
  const Expansion& criterion = likelihood_.criterion();
  point.outcome = Outcome::exact_fit;
  if (!likelihood_.evaluate(point.variances, rescale)) return;

  bool near = false;
  for (int steps = 0; steps < most_steps; ++steps) {
    point.criterion = criterion.value;
    // Each degree of freedom that is fitted exactly adds log(residual) to the criterion, which then has no minimum.
    if (held < 0 && residual_vanishes(point.variances) && point.variances[last] * criterion.gradient[last] > 0.5)
      return;

    const double noise = 4e-15 * samples_ * point.variances.sum() / point.variances[last];
    const auto [decrease, newton] = propose(point.variances, held, near);
    near = newton && decrease < newton_range;
    move(point.variances, 1, held);
    if (descent.known != nullptr && decrease < descent.leap && heads_for(*descent.known, point.criterion - decrease)) {
      point.outcome = Outcome::abandoned;
      return;
    }
    if (decrease < noise + (newton ? descent.tolerance : 1e-4 * descent.tolerance)) {
      if (held >= 0) point.held_slope = criterion.gradient[held] + criterion.hessian.col(held).dot(step_);
      point.variances.swap(trial_);
      point.criterion -= decrease;
      point.outcome = Outcome::converged;
      return;
    }
    if (held >= 0) point.held_slope = criterion.gradient[held];
    if (!search_line(point, held, rescale, noise)) {
      point.outcome = decrease < 1e3 * noise + 1e-6 ? Outcome::converged : Outcome::stalled;
      return;
    }
  }
  point.outcome = Outcome::stalled;
}

Optimiser::Proposal Optimiser::propose(const Vector& variances, int held, bool near) {
  const Expansion& criterion = likelihood_.criterion();
  const Index last = variances.size() - 1;
  least_ = -variances;
  least_[last] =
      std::min(0.0, std::max(-0.95 * variances[last], least_residual_share * variances.sum() - variances[last]));

  const auto newton = [&] {
    const Maybe decrease = solver_.solve(criterion.gradient, criterion.hessian, least_, held);
    // The Hessian may be indefinite, and then a step that ends lower can start uphill.
    const bool usable = decrease && *decrease >= 0 && *decrease < 2 * newton_range;
    return usable && criterion.gradient.dot(solver_.step()) <= -0.5 * *decrease ? decrease : std::nullopt;
  };
  if (const Maybe decrease = near ? newton() : std::nullopt) {
    step_ = solver_.step();
    return {*decrease, true};
  }
  const Maybe scoring = solver_.solve(criterion.gradient, likelihood_.information(), least_, held);
  step_ = solver_.step();
  if (!scoring) {
    // Rounding has spoilt the information, so fall back on a scaled gradient.
    for (Index k = 0; k <= last; ++k) {
      const double scale = std::abs(likelihood_.information()(k, k)) * static_cast<double>(last + 1);
      step_[k] = k == held || scale == 0 ? 0 : std::max(least_[k], -criterion.gradient[k] / scale);
    }
    return {-0.5 * criterion.gradient.dot(step_), false};
  }
  if (*scoring >= newton_range) return {*scoring, false};
  if (const Maybe decrease = near ? std::nullopt : newton()) {
    step_ = solver_.step();
    return {*decrease, true};
  }
  // The criterion is not convex here, and scoring would creep: go further, as far as the bounds allow.
  double length = std::clamp(std::sqrt(0.01 / std::max(*scoring, 1e-12)), 1.0, 100.0);
  for (Index k = 0; k <= last; ++k) {
    if (step_[k] < 0) length = std::min(length, least_[k] / step_[k]);
  }
  step_ *= length;
  return {*scoring, false};
}

void Optimiser::move(const Vector& from, double length, int held) {
  const Index last = from.size() - 1;
  trial_ = from + length * step_;
  for (Index k = 0; k < last; ++k) {
    if (k != held && trial_[k] < least_ratio * trial_[last]) trial_[k] = 0;
  }
}

bool Optimiser::search_line(Optimum& point, int held, bool rescale, double noise) {
  double length = 1;
  for (int attempt = 0; attempt < 16; ++attempt, length *= 0.4) {
    move(point.variances, length, held);
    if (!likelihood_.evaluate(trial_, rescale) || likelihood_.criterion().value > point.criterion + noise) continue;
    point.variances.swap(trial_);
    return true;
  }
  return false;
}

bool Optimiser::heads_for(const Optimum& known, double expected) const {
  const Index last = trial_.size() - 1;
  if (expected < known.criterion - newton_range) return false;
  if (std::abs(trial_[last] - known.variances[last]) > 0.1 * known.variances[last]) return false;
  for (Index k = 0; k < last; ++k) {
    if ((trial_[k] == 0) != (known.variances[k] == 0)) return false;
  }
  return true;
}

}  // namespace holdfast::mixed
