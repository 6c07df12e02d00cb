#pragma once

#include <memory>

#include "holdfast/pipeline.hpp"
#include "inference/selective/segments.hpp"

namespace holdfast::selective {

/// A direction d among the clustered points. Squared distances along it depend on nothing but these two.
struct Direction {
  Vector along;  ///< Each point's inner product with d.
  double squared_length = 0;
};

/// A clustering, with every decision that led to it.
class Event {
 public:
  Event() = default;
  Event(const Event&) = delete;
  Event& operator=(const Event&) = delete;
  virtual ~Event() = default;

  /// Numbered by first appearance.
  [[nodiscard]] virtual const Labels& labels() const = 0;

  /// The t at which a decision would change, if each point were moved by t d times its cluster's speed.
  [[nodiscard]] virtual Exclusions exclusions(const Vector& speeds, const Direction& direction) const = 0;
};

/// The first n - k merges of a tree on squared Euclidean distances (Gao, Bien and Witten 2024).
[[nodiscard]] std::unique_ptr<Event> tree_event(Matrix squared_distances, Algorithm linkage, int k);

/// Every assignment of Lloyd's k-means from each set of starting samples (Chen and Witten 2023), and which start won.
/// The starts must be chosen without looking at the data.
[[nodiscard]] std::unique_ptr<Event> lloyd_event(const Matrix& points, const std::vector<Indices>& starts,
                                                 int most_steps);

}  // namespace holdfast::selective
