#include "inference/selective/tests.hpp"

#include <algorithm>
#include <cmath>

#include "cluster/partition.hpp"
#include "inference/selective/tails.hpp"
#include "support/statistics.hpp"

namespace holdfast::selective {
namespace {

Segments divided(Segments set, double scale) {
  for (Segment& segment : set) segment = {segment.low / scale, segment.high / scale};
  return set;
}

std::vector<OpenRange> to_ranges(const Segments& set) {
  std::vector<OpenRange> ranges;
  for (const Segment& segment : set) ranges.push_back({if_finite(segment.low), if_finite(segment.high)});
  return ranges;
}

/// Tied distances can end the set exactly at the statistic, which continuous noise never does. With nothing just
/// beyond the statistic, p would be near zero whatever the data.
bool ends_at(const Segments& set, double z) {
  const double beyond = z + std::copysign(1e-9 * (1 + std::abs(z)), z);
  return std::ranges::none_of(set, [&](const Segment& part) { return part.low <= beyond && beyond <= part.high; });
}

}  // namespace

ClusterPair::ClusterPair(const Prepared& prepared, const Event& event, const Noise& noise, int a, int b)
    : prepared_(&prepared), event_(&event), noise_(&noise), a_(a), b_(b) {
  const Labels& labels = event.labels();
  speeds_ = Vector::Zero(cluster_count(labels));
  speeds_[a] = 1.0 / static_cast<double>(std::ranges::count(labels, a));
  speeds_[b] = -1.0 / static_cast<double>(std::ranges::count(labels, b));
  contrast_ = speeds_(labels);
  speeds_ /= contrast_.squaredNorm();
}

PairTest ClusterPair::test_all_features() const {
  const Vector difference = (prepared_->space.points.transpose() * contrast_).cwiseProduct(prepared_->map.scales);
  const double statistic = noise_->length(difference).value_or(0);
  if (statistic == 0) return {a_, b_};
  const Segments set = event_->exclusions(speeds_, noise_->moving(difference / statistic)).remainder(statistic, 0);
  const double scale = noise_->sigma().value_or(1) * contrast_.norm();
  const Segments standard = divided(set, scale);
  const double chi = statistic / scale;
  const auto degrees = static_cast<int>(difference.size());
  return {a_, b_, ends_at(standard, chi) ? std::nullopt : truncated_chi_p(standard, chi, degrees),
          truncated_chi_p({{0, infinity}}, chi, degrees), Conditioning{statistic, scale, to_ranges(set), std::nullopt}};
}

MarkerTest ClusterPair::test_feature(int feature, const Direction& following, double level) const {
  const double difference = prepared_->table.col(feature).dot(contrast_);
  const Segments set = event_->exclusions(speeds_, following).remainder(difference, -infinity);
  const double scale = noise_->sd(feature) * contrast_.norm();
  const Segments standard = divided(set, scale);
  const double z = difference / scale;
  MarkerTest test{feature, a_, b_, difference, 2 * normal_cdf(-std::abs(z))};
  test.conditioning = {difference, scale, to_ranges(set), std::nullopt};
  if (ends_at(standard, z)) return test;
  test.p = truncated_normal_p(standard, z);
  if (const auto interval = truncated_normal_interval(standard, z, level)) {
    const auto in_units = [scale](Maybe end) { return end ? Maybe(*end * scale) : end; };
    test.conditioning->interval = {in_units(interval->low), in_units(interval->high)};
  }
  return test;
}

}  // namespace holdfast::selective
