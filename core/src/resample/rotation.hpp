#pragma once

#include <algorithm>
#include <vector>

#include "support/random.hpp"

namespace holdfast {

/// Whether a table is rotated by `Rotation`. Smaller ones get a uniform rotation, at a cost of samples × rank².
[[nodiscard]] inline bool rotates_in_layers(Index samples, Index features) { return std::min(samples, features) > 200; }

/// A random rotation of the samples that keeps their mean, at a cost of a few operations for each value.
///
/// Each layer deals the samples into eights and turns every eight by a Hadamard matrix with random signs. The result is
/// not uniform over all rotations, but it is as likely as its inverse. So if the user's table is rotated once into a
/// hub, and null tables are rotations of that hub, all of them are exchangeable (Besag and Clifford 1989).
class Rotation {
 public:
  Rotation(Index samples, Random& random);

  [[nodiscard]] Rotation inverse() const;

  /// Rotates each column in place. It works in single precision, whose range the values must fit.
  void apply(Matrix& columns) const;

  /// Sixteen features side by side: a cache line for each sample.
  using Strip = Eigen::Array<float, 16, Eigen::Dynamic>;

  /// Columns past the last sample are left alone.
  void turn(Strip& strip) const;

 private:
  struct Layer {
    Indices samples;
    std::vector<float> signs;
  };

  Index samples_;
  std::vector<Layer> layers_;
};

[[nodiscard]] inline Rotation rotation_to_hub(Index samples, std::uint64_t seed) {
  Random random(seed, "hub");
  return {samples, random};
}

/// The inner products of some samples, kept in single precision to be rotated many times.
class RotatableGram {
 public:
  /// Both triangles are read.
  explicit RotatableGram(const Matrix& gram);

  /// Only the lower triangle is set.
  [[nodiscard]] Matrix rotated(const Rotation& rotation) const;

 private:
  double unit_;
  Index size_;
  std::vector<Rotation::Strip> strips_;
};

}  // namespace holdfast
