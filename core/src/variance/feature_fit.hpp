#pragma once

#include "holdfast/variance.hpp"
#include "variance/anova.hpp"
#include "variance/search.hpp"

namespace holdfast::mixed {

/// Centres the values and divides them by their range, which it returns. Zero means that they are constant.
double standardise(Vector& values);

/// A feature without estimates.
FeatureVariance unfitted(FitStatus status, int n, std::size_t components, const VarianceOptions& options);

/// Fits features that have values in the same samples. `model` is of those samples, and results are given for the
/// `wanted` components of the whole study, as far as those samples identify them.
class FeatureFitter {
 public:
  FeatureFitter(const Model& model, const std::vector<Component>& wanted, const VarianceOptions& options);

  /// Overwrites the values.
  FeatureVariance fit(Vector& values);

  [[nodiscard]] int evaluations() const { return likelihood_.evaluations(); }

 private:
  void fit_moments(const Vector& y, double unit, FeatureVariance& out);
  void fit_likelihood(const Vector& y, double unit, FeatureVariance& out);
  void test_component(std::size_t c, double unit, FeatureVariance& out);
  void share_fixed_variance();
  void report_estimates(double unit, FeatureVariance& out) const;

  const Model& model_;
  const VarianceOptions& options_;
  Indices source_;  ///< The model's component for each wanted one, or -1.
  bool total_identified_ = true;
  double interval_rise_;
  std::optional<Anova> anova_;
  Likelihood likelihood_;
  Search search_;
  Vector variances_;
  Vector estimates_;  ///< Of the model's components.
};

}  // namespace holdfast::mixed
