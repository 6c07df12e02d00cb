#include "consensus/choice.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>

#include "resample/monte_carlo.hpp"
#include "support/math_errors.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

constexpr double level = 0.05;

Maybe fitted_p(double score, const VectorView& nulls, Objective objective) {
  const double mean = nulls.mean();
  const double spread = variance(nulls);
  if (nulls.size() < 2 || spread <= 1e-12 * mean * mean) return std::nullopt;
  if (objective == Objective::entropy) return normal_cdf((score - mean) / std::sqrt(spread));
  const double concentration = mean * (1 - mean) / spread - 1;
  if (concentration <= 0) return std::nullopt;
  return boost::math::ibeta(mean * concentration, (1 - mean) * concentration, score);
}

}  // namespace

void compare_with_nulls(const Scores& scores, std::vector<ConsensusFit>& fits) {
  const Index count = scores.values.rows() - 1;
  for (ConsensusFit& fit : fits) {
    const double score = scores.values(0, fit.k - 2);
    const Vector nulls = scores.values.col(fit.k - 2).tail(count);
    const Vector log_ratios = (nulls.cwiseMax(scores.least) / std::max(score, scores.least)).array().log();
    fit.rcsi = log_ratios.mean();
    fit.rcsi_se = if_finite(std::sqrt(variance(log_ratios) / static_cast<double>(count)));
    // Equal scores can differ by the order of their sums.
    fit.p = monte_carlo_p((nulls.array() <= score * (1 + 1e-12)).count(), count);
    fit.fitted_p = fitted_p(std::max(score, scores.least), nulls, scores.objective);
    fit.null = {to_list(nulls), nulls.mean(), quantile(nulls, 0.025), quantile(nulls, 0.975)};
  }
}

int most_stable_k(const Scores& scores, const std::vector<ConsensusFit>& fits) {
  int best = std::ranges::max_element(fits, {}, &ConsensusFit::rcsi)->k;
  for (const ConsensusFit& fit : fits) {
    if (scores.values(0, fit.k - 2) == 0 && scores.values(0, best - 2) == 0 && fit.p <= level)
      best = std::max(best, fit.k);
  }
  return best;
}

double stability_p(const Scores& scores) {
  return monte_carlo_p(count_as_extreme(-scores.values.cwiseMax(scores.least).array().log().matrix()),
                       scores.values.rows() - 1);
}

PenalisedChoice choose_by_penalty(const Scores& scores, const std::function<Maybe(int)>& log_likelihood,
                                  std::vector<ConsensusFit>& fits) {
  const auto penalised = [&](const ConsensusFit& fit, double lambda) {
    return std::log(std::max(scores.values(0, fit.k - 2), scores.least)) + lambda * fit.k;
  };
  PenalisedChoice choice{};
  for (const double lambda : {0.02, 0.04, 0.06, 0.08, 0.1}) {
    const int k =
        std::ranges::min_element(fits, {}, [&](const ConsensusFit& fit) { return penalised(fit, lambda); })->k;
    const bool known = !choice.trials.empty() && choice.trials.back().k == k;
    choice.trials.push_back({lambda, k, known ? choice.trials.back().log_likelihood : log_likelihood(k)});
  }
  const PenaltyTrial best = std::ranges::max(choice.trials, {}, &PenaltyTrial::log_likelihood);
  choice.k = best.k;
  choice.lambda = best.lambda;
  for (ConsensusFit& fit : fits) fit.penalised = penalised(fit, best.lambda);
  return choice;
}

Verdict reach_verdict(const ConsensusResult& result) {
  if (result.separation_p.value_or(1) > level) return Verdict::none;
  const bool holds = result.stability_p.value_or(1) <= level && result.gradient_p.value_or(0) <= level;
  return holds ? Verdict::groups : Verdict::structure;
}

}  // namespace holdfast
