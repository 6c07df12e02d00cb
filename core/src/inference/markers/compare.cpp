#include "inference/markers/compare.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

#include "support/false_discovery.hpp"
#include "support/math_errors.hpp"
#include "support/parallel.hpp"

namespace holdfast::marker {
namespace {

struct Moments {
  double count = 0;
  double mean = 0;
  double variance = 0;
};

Moments moments_of(const Vector& values) {
  Moments moments;
  // Measured from one of them, equal values have a variance of exactly zero.
  double origin = 0;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    if (moments.count++ == 0) origin = value;
    moments.mean += value - origin;
  }
  moments.mean = origin + moments.mean / moments.count;
  for (const double value : values) {
    if (std::isfinite(value)) moments.variance += (value - moments.mean) * (value - moments.mean);
  }
  moments.variance /= moments.count - 1;
  return moments;
}

struct Overlap {
  double count = 0;
  double correlation = 0;
};

Overlap overlap_of(const Vector& first, const Vector& second) {
  // Each becomes NaN wherever the other is.
  const Moments x = moments_of(first + 0 * second);
  const Moments y = moments_of(second + 0 * first);
  if (x.count < 2 || x.variance * y.variance == 0) return {x.count, 0};
  const double covariance = (x.variance + y.variance - moments_of(first - second).variance) / 2;
  return {x.count, covariance / std::sqrt(x.variance * y.variance)};
}

double two_sided_p(double t, double degrees) {
  return 2 * boost::math::cdf(boost::math::students_t(degrees), -std::abs(t));
}

}  // namespace

Maybe Comparison::p() const { return t ? Maybe(two_sided_p(*t, degrees)) : std::nullopt; }

Maybe Comparison::cautious_p() const {
  return t ? Maybe(two_sided_p(std::min(std::abs(*t), std::abs(pooled_t)), degrees)) : std::nullopt;
}

Contrast::Contrast(LabelsView labels, int a, int b, LabelsView donors)
    : donors_(donors.empty() ? 0 : cluster_count(donors)) {
  for (int i = 0; i < std::ssize(labels); ++i) {
    if (labels[i] != a && labels[i] != b) continue;
    Side& side = labels[i] == a ? first_ : second_;
    side.samples.push_back(i);
    if (donors_ > 0) side.units.push_back(donors[i]);
  }
}

int Contrast::fewest_samples() const {
  return static_cast<int>(std::min(first_.samples.size(), second_.samples.size()));
}

Vector Contrast::unit_means(const Side& side, const VectorView& values) const {
  if (donors_ == 0) return values(LabelsView(side.samples));
  Vector sums = Vector::Zero(donors_);
  Vector counts = Vector::Zero(donors_);
  for (int at = 0; const int sample : side.samples) {
    const int unit = side.units[at++];
    if (!std::isfinite(values[sample])) continue;
    sums[unit] += values[sample];
    ++counts[unit];
  }
  return sums.cwiseQuotient(counts);
}

Comparison Contrast::compare(const VectorView& values) const {
  const Vector first = unit_means(first_, values);
  const Vector second = unit_means(second_, values);
  const Moments x = moments_of(first);
  const Moments y = moments_of(second);
  Comparison result{if_finite(x.mean - y.mean), std::nullopt};
  if (x.count < 2 || y.count < 2) return result;

  const double from_x = x.variance / x.count;
  const double from_y = y.variance / y.count;
  const double unpaired = from_x + from_y;
  const Overlap overlap = donors_ > 0 ? overlap_of(first, second) : Overlap{};
  const double paired_part = 2 * overlap.correlation * overlap.count / (x.count * y.count);
  const double squared_error = unpaired - paired_part * std::sqrt(x.variance) * std::sqrt(y.variance);
  // What is left below these limits is rounding.
  const bool varies = squared_error > 1e-12 * unpaired && unpaired > 1e-30 * x.mean * x.mean;
  if (!varies) return result;

  const double share = from_x / unpaired;
  const double welch = 1 / (share * share / (x.count - 1) + (1 - share) * (1 - share) / (y.count - 1));
  const double total = x.count + y.count;
  result.degrees = overlap.count - 1 + (welch - overlap.count + 1) * (total - 2 * overlap.count) / total;
  result.degrees = std::max(result.degrees, 1.0);
  result.t = *result.difference / std::sqrt(squared_error);
  const double pooled = ((x.count - 1) * x.variance + (y.count - 1) * y.variance) / (total - 2);
  result.pooled_t = *result.difference / std::sqrt(pooled * (1 / x.count + 1 / y.count - paired_part));
  return result;
}

std::vector<PairTest> pairs_of(LabelsView labels) {
  const std::vector<Indices> clusters = clusters_of(labels);
  std::vector<PairTest> pairs;
  for (int a = 0; a < std::ssize(clusters); ++a) {
    for (int b = a + 1; b < std::ssize(clusters); ++b) {
      if (!clusters[a].empty() && !clusters[b].empty()) pairs.push_back({a, b});
    }
  }
  return pairs;
}

std::vector<Contrast> contrasts_of(LabelsView labels, std::span<const PairTest> pairs, LabelsView donors) {
  std::vector<Contrast> contrasts;
  contrasts.reserve(pairs.size());
  for (const PairTest& pair : pairs) contrasts.emplace_back(labels, pair.a, pair.b, donors);
  return contrasts;
}

std::vector<MarkerTest> naive_tests(const Matrix& table, LabelsView labels, const Execution& execution) {
  const std::vector<PairTest> pairs = pairs_of(labels);
  const std::vector<Contrast> contrasts = contrasts_of(labels, pairs);
  const auto features = static_cast<int>(table.cols());
  std::vector<MarkerTest> tests(pairs.size() * features);
  for_each_index(features, execution, [&](int j) {
    for (int at = 0; at < std::ssize(pairs); ++at) {
      const Comparison found = contrasts[at].compare(table.col(j));
      tests[at * features + j] = {j, pairs[at].a, pairs[at].b, found.difference, found.p()};
    }
  });
  return tests;
}

std::vector<Maybe> q_values(const std::vector<MarkerTest>& tests, Maybe MarkerTest::* p) {
  std::vector<double> present;
  for (const MarkerTest& test : tests) {
    if (test.*p) present.push_back(*(test.*p));
  }
  const Vector adjusted = benjamini_hochberg(as_vector(present));
  std::vector<Maybe> q;
  q.reserve(tests.size());
  for (Index at = 0; const MarkerTest& test : tests) q.push_back(test.*p ? Maybe(adjusted[at++]) : std::nullopt);
  return q;
}

}  // namespace holdfast::marker
