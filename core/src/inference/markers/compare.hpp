#pragma once

// Ordinary comparisons of two groups, on which the marker methods build.

#include "cluster/partition.hpp"
#include "holdfast/markers.hpp"
#include "support/statistics.hpp"

namespace holdfast::marker {

/// In a smaller cluster, a few outlying samples would pass for markers.
inline constexpr int fewest_in_cluster = 5;

struct Comparison {
  Maybe difference;
  Maybe t;  ///< Nothing if neither group varies, or one has a single unit.
  double degrees = 0;
  double pooled_t = 0;  ///< Student's, which takes the two variances to be equal.

  [[nodiscard]] Maybe p() const;

  /// By the smaller of the two statistics. With skewed values and unequal groups, Welch's is too large in one tail
  /// and Student's in the other.
  [[nodiscard]] Maybe cautious_p() const;
};

/// Two groups of samples. With donors, the units that are compared are each donor's means in the two groups.
class Contrast {
 public:
  Contrast(LabelsView labels, int a, int b, LabelsView donors = {});

  [[nodiscard]] int fewest_samples() const;

  /// Welch's test, skipping missing values. Donors in both groups make it the test for partly paired samples of
  /// Derrick, Toher and White (2017), which is the paired t-test when all of them are.
  [[nodiscard]] Comparison compare(const VectorView& values) const;

 private:
  /// With donors, both sides have a unit for each one, which may be empty.
  struct Side {
    Indices samples;
    Indices units;  ///< Of each sample; empty without donors.
  };

  [[nodiscard]] Vector unit_means(const Side& side, const VectorView& values) const;

  Side first_;
  Side second_;
  int donors_;
};

/// Every pair of the labels that occur.
[[nodiscard]] std::vector<PairTest> pairs_of(LabelsView labels);

[[nodiscard]] std::vector<Contrast> contrasts_of(LabelsView labels, std::span<const PairTest> pairs,
                                                 LabelsView donors = {});

/// A row for each pair and feature, with the difference and the ordinary p-value.
[[nodiscard]] std::vector<MarkerTest> naive_tests(const Matrix& table, LabelsView labels, const Execution& execution);

/// The Benjamini-Hochberg adjustment of those p-values that exist.
[[nodiscard]] std::vector<Maybe> q_values(const std::vector<MarkerTest>& tests, Maybe MarkerTest::* p);

}  // namespace holdfast::marker
