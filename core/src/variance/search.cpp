#include "variance/search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace holdfast::mixed {
namespace {

// The last Newton step leaves an error in the criterion of about the tolerance to the power 1.5.
constexpr double estimate_tolerance = 1e-6;
constexpr double test_tolerance = 1e-2;
constexpr double profile_tolerance = 1e-4;

}  // namespace

Search::Search(Likelihood& likelihood, const Model& model)
    : likelihood_(likelihood),
      optimiser_(likelihood, model),
      few_replicates_(!model.random.empty() && model.samples() - model.fixed_count() - model.random[0].levels() < 60),
      best_(model.parameters()),
      trial_(model.parameters()),
      rise_(model.parameters()),
      width_(model.parameters()),
      offset_(model.parameters()) {
  const int residual = model.parameters() - 1;
  heir_.assign(residual, residual);
  for (int k = 0; k < residual; ++k) {
    for (int finer = 0; finer < k; ++finer) {
      if (model.random[finer].nested_in(model.random[k])) heir_[k] = finer;
    }
  }
}

const Optimum& Search::run() {
  const auto random = static_cast<int>(best_.variances.size()) - 1;
  has_curvature_ = false;
  best_.variances.setConstant(0.3);
  best_.variances[random] = 1;
  optimiser_.descend(best_, {estimate_tolerance});
  if (best_.outcome != Outcome::converged) return best_;
  if (few_replicates_) {
    trial_.variances.setOnes();
    trial_.variances[random] = 0.1;
    improves_from_trial();
  }
  for (int k = 0, restarts = 0; k < random; ++k) {
    const bool improved = best_.variances[k] > 0 ? improves_without(k) : improves_with(k);
    if (improved && restarts++ < 4 * random) k = -1;
  }
  return best_;
}

bool Search::improves_without(int parameter) {
  trial_.variances = best_.variances;
  trial_.variances[heir_[parameter]] += std::exchange(trial_.variances[parameter], 0);
  optimiser_.descend(trial_, {test_tolerance, parameter});
  if (trial_.outcome == Outcome::converged && trial_.criterion < best_.criterion + test_tolerance &&
      trial_.held_slope > 0) {
    optimiser_.descend(trial_, {estimate_tolerance, parameter});
  }
  const bool found = trial_.outcome == Outcome::converged;
  rise_[parameter] = found ? Maybe(std::max(0.0, trial_.criterion - best_.criterion)) : std::nullopt;
  return adopt_trial();
}

bool Search::improves_with(int parameter) {
  rise_[parameter] = 0;
  trial_.variances = best_.variances;
  trial_.variances[parameter] = best_.variances.sum();
  if (!Optimiser::residual_vanishes(best_.variances)) trial_.variances.tail<1>() *= 0.01;
  return improves_from_trial();
}

bool Search::improves_from_trial() {
  optimiser_.descend(trial_, {test_tolerance, -1, &best_, few_replicates_ ? 0.3 : 1e300});
  return adopt_trial();
}

bool Search::adopt_trial() {
  if (trial_.outcome != Outcome::converged || trial_.criterion >= best_.criterion) return false;
  optimiser_.descend(trial_, {estimate_tolerance});
  if (trial_.outcome != Outcome::converged || trial_.criterion > best_.criterion - 1e-8) return false;
  std::swap(best_, trial_);
  return true;
}

Maybe Search::lower_limit(int parameter, double rise) {
  const bool residual = parameter == best_.variances.size() - 1;
  if (residual ? Optimiser::residual_vanishes(best_.variances) : rise_[parameter].value_or(rise + 1) <= rise) return 0;
  return profile_limit(parameter, rise, -1);
}

Maybe Search::upper_limit(int parameter, double rise) { return profile_limit(parameter, rise, 1); }

// Newton's method on the square root of the rise, against the distance from the estimate in log(variance + offset),
// where it is nearly straight. The profile's slope is the criterion's own at the held optimum. Bisection guards it.
Maybe Search::profile_limit(int parameter, double rise, double side) {
  const Index last = best_.variances.size() - 1;
  if (!has_curvature_) {
    trial_.variances = best_.variances;
    if (!likelihood_.evaluate(trial_.variances, false)) return std::nullopt;
    width_ = (2 / likelihood_.information().diagonal().array().abs()).sqrt();
    for (Index k = 0; k <= last; ++k) offset_[k] = std::max(width_[k] - best_.variances[k], 0.01 * width_[k]);
    has_curvature_ = true;
  }
  const double centre = best_.variances[parameter] + offset_[parameter];
  const double floor = parameter == last ? 1e-8 * best_.variances.sum() : 0;
  const double target = std::sqrt(rise);
  const double farthest = side > 0 ? 25 : std::log(centre / (offset_[parameter] + floor));
  const auto variance_at = [&](double distance) {
    return std::max(floor, centre * std::exp(side * distance) - offset_[parameter]);
  };
  double inside = 0;
  double outside = farthest;
  double distance = std::min(target * width_[parameter] / centre, 0.7 * farthest);
  trial_.variances = best_.variances;
  for (int attempt = 0; attempt < 80 && outside - inside > 1e-8; ++attempt) {
    trial_.variances[parameter] = variance_at(distance);
    optimiser_.descend(trial_, {profile_tolerance, parameter});
    if (trial_.outcome != Outcome::converged) return std::nullopt;
    const double root = std::sqrt(std::max(0.0, trial_.criterion - best_.criterion));
    (root < target ? inside : outside) = distance;
    const double slope = side * trial_.held_slope * (trial_.variances[parameter] + offset_[parameter]) / (2 * root);
    const double next = distance + (target - root) / slope;
    const bool usable = root > 0 && next >= inside && next <= outside;
    if (usable && std::abs(target - root) < 2e-3) return variance_at(next);
    distance = usable ? std::min(next, distance + 3) : std::min(0.5 * (inside + outside), distance + 3);
  }
  if (outside < farthest) return variance_at(distance);
  return side > 0 ? std::nullopt : Maybe(0);
}

}  // namespace holdfast::mixed
