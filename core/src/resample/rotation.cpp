#include "resample/rotation.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include "holdfast/checkpoint.hpp"
#include "support/simd.hpp"

namespace holdfast {
namespace {

using simd::Floats;

constexpr int group = 8;

/// Between two tables lie twice as many layers, which spread each sample over up to 8⁸ others.
constexpr int layer_count = 4;

/// Multiplies four lanes of eight samples by S H S, which is its own inverse.
void turn_group(const std::array<float*, group>& samples, const float* signs, int lane) {
  std::array<Floats, group> values;
  for (int i = 0; i < group; ++i) values[i] = simd::load<Floats>(samples[i] + lane) * signs[i];
#pragma clang loop unroll(full)
  for (int butterfly = 0; butterfly < 3 * group; ++butterfly) {
    const int step = 1 << (butterfly / group);
    const int i = butterfly % group;
    if ((i & step) != 0) continue;
    const Floats difference = values[i] - values[i + step];
    values[i] += values[i + step];
    values[i + step] = difference;
  }
  for (int i = 0; i < group; ++i) simd::store(samples[i] + lane, values[i] * signs[i]);
}

}  // namespace

Rotation::Rotation(Index samples, Random& random) : layers_(layer_count) {
  // Applied before and after, this makes the Hadamard matrix orthogonal.
  const float size = 1 / std::sqrt(std::sqrt(static_cast<float>(group)));
  for (Layer& layer : layers_) {
    layer.samples.resize(samples - 1);
    std::iota(layer.samples.begin(), layer.samples.end(), 1);
    random.shuffle(layer.samples);
    layer.signs.resize(samples - 1);
    for (float& sign : layer.signs) sign = random.uniform() < 0.5 ? size : -size;
  }
}

Rotation Rotation::inverse() const {
  Rotation reversed = *this;
  std::ranges::reverse(reversed.layers_);
  return reversed;
}

void Rotation::turn(Strip& strip) const {
  checkpoint(8.0 * strip.size());
  // This reflection exchanges the mean with the first sample, which the layers leave alone.
  const auto exchange_mean = [&, root = std::sqrt(static_cast<float>(strip.cols()))] {
    Eigen::Array<float, Strip::RowsAtCompileTime, 1> shift = root * strip.col(0);
    for (Index i = 0; i < strip.cols(); ++i) shift += strip.col(i);
    shift /= root * (root + 1);
    for (Index i = 0; i < strip.cols(); ++i) strip.col(i) -= shift;
    strip.col(0) -= root * shift;
  };
  exchange_mean();
  for (const Layer& layer : layers_) {
    for (std::size_t first = 0; first + group <= layer.samples.size(); first += group) {
      std::array<float*, group> samples{};
      for (int i = 0; i < group; ++i) samples[i] = strip.col(layer.samples[first + i]).data();
      for (int lane = 0; lane < Strip::RowsAtCompileTime; lane += 4) turn_group(samples, &layer.signs[first], lane);
    }
  }
  exchange_mean();
}

RotatableGram::RotatableGram(const Matrix& gram)
    : unit_(std::max(gram.diagonal().maxCoeff(), 1e-300)), gram_((gram / unit_).cast<float>()) {}

Matrix RotatableGram::rotated(const Rotation& rotation) const {
  Matrix gram = gram_.cast<double>();
  rotation.apply(gram);
  rotation.apply(gram.transpose());
  gram *= unit_;
  return gram;
}

}  // namespace holdfast
