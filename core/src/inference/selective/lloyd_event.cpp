#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "cluster/partition.hpp"
#include "inference/selective/event.hpp"

namespace holdfast::selective {
namespace {

/// One assignment of every sample to its nearest centre.
struct Step {
  std::vector<Indices> centres;  ///< The samples of which each centre is the mean.
  Matrix distances;              ///< Squared, with a column for each sample.
  Labels labels;
};

struct Run {
  std::vector<Step> steps;
  Labels partition;
  double objective = 0;
};

/// `samples` has a column for each sample.
Step assign(const Matrix& samples, std::vector<Indices> centres) {
  const auto k = static_cast<Index>(centres.size());
  Step step{std::move(centres), Matrix(k, samples.cols()), Labels(samples.cols())};
  for (Index c = 0; c < k; ++c) {
    Vector mean = Vector::Zero(samples.rows());
    for (const int member : step.centres[c]) mean += samples.col(member);
    mean /= static_cast<double>(step.centres[c].size());
    for (Index i = 0; i < samples.cols(); ++i) step.distances(c, i) = (samples.col(i) - mean).squaredNorm();
  }
  for (Index i = 0; i < samples.cols(); ++i) {
    const std::span distances(step.distances.col(i).data(), step.distances.rows());
    step.labels[i] = static_cast<int>(std::ranges::min_element(distances) - distances.begin());
  }
  return step;
}

Run run_lloyd(const Matrix& samples, const Indices& start, int most_steps) {
  Run run;
  std::vector<Indices> centres;
  for (const int sample : start) centres.push_back({sample});
  while (std::ssize(run.steps) < most_steps && (run.steps.empty() || centres != run.steps.back().centres)) {
    run.steps.push_back(assign(samples, centres));
    // A centre that attracts no sample stays where it is.
    for (int c = 0; Indices& members : clusters_of(run.steps.back().labels)) {
      if (!members.empty()) centres[c] = std::move(members);
      ++c;
    }
  }
  const Step& last = run.steps.back();
  run.partition = by_first_appearance(last.labels);
  for (Index i = 0; i < samples.cols(); ++i) run.objective += last.distances(last.labels[i], i);
  return run;
}

/// The coefficients of t², t and 1.
using Quadratic = Eigen::Array3d;

class LloydEvent final : public Event {
 public:
  LloydEvent(const Matrix& points, const std::vector<Indices>& starts, int most_steps) {
    const Matrix samples = points.transpose();
    for (const Indices& start : starts) runs_.push_back(run_lloyd(samples, start, most_steps));
    std::ranges::stable_sort(runs_, {}, &Run::objective);
  }

  [[nodiscard]] const Labels& labels() const override { return runs_.front().partition; }

  [[nodiscard]] Exclusions exclusions(const Vector& speeds, const Direction& direction) const override {
    Exclusions found;
    if (direction.squared_length == 0) return found;
    const Vector sample_speeds = speeds(labels());
    Quadratic best = Quadratic::Zero();
    for (const Run& run : runs_) {
      Quadratic objective = Quadratic::Zero();
      for (const Step& step : run.steps) objective = keep_step(step, sample_speeds, direction, found);
      if (&run == &runs_.front()) best = objective;
      if (run.partition != labels()) keep_below(best, objective, direction, found);
    }
    return found;
  }

 private:
  static void keep_below(const Quadratic& lower, const Quadratic& upper, const Direction& direction,
                         Exclusions& found) {
    const Quadratic excess = lower - upper;
    // Equal speeds that differ by rounding would put a false end far out.
    const bool linear = std::abs(excess[0]) < 1e-13 * direction.squared_length;
    found.add_where_positive(linear ? 0 : excess[0], excess[1], excess[2]);
  }

  /// Rules out what would change an assignment, and returns the step's sum of squares.
  static Quadratic keep_step(const Step& step, const Vector& speeds, const Direction& direction, Exclusions& found) {
    const Index k = step.distances.rows();
    Vector centre_speeds(k);
    Vector centres_along(k);
    for (Index c = 0; c < k; ++c) {
      const Indices& members = step.centres[c];
      // Measured from one member, the mean of equal speeds is exact.
      const double base = speeds[members.front()];
      double faster = 0;
      double along = 0;
      for (const int member : members) {
        faster += speeds[member] - base;
        along += direction.along[member];
      }
      centre_speeds[c] = base + faster / static_cast<double>(members.size());
      centres_along[c] = along / static_cast<double>(members.size());
    }
    Quadratic total = Quadratic::Zero();
    for (Index i = 0; i < speeds.size(); ++i) {
      const auto distance_to = [&](Index c) {
        const double speed = speeds[i] - centre_speeds[c];
        return Quadratic(speed * speed * direction.squared_length, 2 * speed * (direction.along[i] - centres_along[c]),
                         step.distances(c, i));
      };
      const Quadratic own = distance_to(step.labels[i]);
      total += own;
      for (Index c = 0; c < k; ++c) {
        if (c != step.labels[i]) keep_below(own, distance_to(c), direction, found);
      }
    }
    return total;
  }

  std::vector<Run> runs_;  ///< The best first.
};

}  // namespace

std::unique_ptr<Event> lloyd_event(const Matrix& points, const std::vector<Indices>& starts, int most_steps) {
  return std::make_unique<LloydEvent>(points, starts, most_steps);
}

}  // namespace holdfast::selective
