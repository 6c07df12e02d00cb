#include "resample/rotation.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include "holdfast/checkpoint.hpp"
#include "support/mirror.hpp"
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

using Strip = Rotation::Strip;

constexpr Index strip_width = Strip::RowsAtCompileTime;
constexpr Index square_size = strip_width * strip_width;

/// The columns from `first` on, over a unit. Those past the last are zero.
Strip strip_of(const Matrix& columns, Index first, double unit) {
  const Index width = std::min(strip_width, columns.cols() - first);
  Strip strip = Strip::Zero(strip_width, columns.rows());
  strip.topRows(width) = (columns.middleCols(first, width).transpose() / unit).cast<float>();
  return strip;
}

/// Copies a square of `strip_width` samples from one strip to another, transposed.
void transpose_square(const float* from, float* to) {
  for (int i = 0; i < strip_width; i += 4) {
    for (int j = 0; j < strip_width; j += 4)
      transpose_tile(from + i * strip_width + j, to + j * strip_width + i, strip_width);
  }
}

}  // namespace

Rotation::Rotation(Index samples, Random& random) : samples_(samples), layers_(layer_count) {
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

void Rotation::apply(Matrix& columns) const {
  for (Index first = 0; first < columns.cols(); first += strip_width) {
    Strip strip = strip_of(columns, first, 1);
    turn(strip);
    const Index width = std::min(strip_width, columns.cols() - first);
    columns.middleCols(first, width) = strip.topRows(width).transpose().cast<double>();
  }
}

void Rotation::turn(Strip& strip) const {
  checkpoint(8.0 * strip.size());
  // This reflection exchanges the mean with the first sample, which the layers leave alone.
  const auto exchange_mean = [&, root = std::sqrt(static_cast<float>(samples_))] {
    Eigen::Array<float, Strip::RowsAtCompileTime, 1> shift = root * strip.col(0);
    for (Index i = 0; i < samples_; ++i) shift += strip.col(i);
    shift /= root * (root + 1);
    for (Index i = 0; i < samples_; ++i) strip.col(i) -= shift;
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
    : unit_(std::max(gram.diagonal().maxCoeff(), 1e-300)), size_(gram.rows()) {
  for (Index first = 0; first < size_; first += strip_width) strips_.push_back(strip_of(gram, first, unit_));
}

Matrix RotatableGram::rotated(const Rotation& rotation) const {
  // The strips of the half-rotated matrix's transpose. Each has room for whole squares.
  std::vector<Strip> halfway(strips_.size());
  for (Strip& strip : halfway) strip.resize(strip_width, std::ssize(strips_) * strip_width);
  Strip strip = Strip::Zero(strip_width, halfway.front().cols());
  for (std::size_t from = 0; from < strips_.size(); ++from) {
    strip.leftCols(size_) = strips_[from];
    rotation.turn(strip);
    for (std::size_t to = 0; to < halfway.size(); ++to) {
      transpose_square(strip.data() + to * square_size, halfway[to].data() + from * square_size);
    }
  }
  Matrix gram(size_, size_);
  for (Index first = 0; Strip& rows : halfway) {
    rotation.turn(rows);
    if (const Index end = first + strip_width; end <= size_) {
      for (Index j = 0; j < end; ++j) gram.block<strip_width, 1>(first, j) = unit_ * rows.col(j).cast<double>();
    } else {
      gram.bottomRows(size_ - first) = unit_ * rows.topLeftCorner(size_ - first, size_).cast<double>();
    }
    first += strip_width;
  }
  return gram;
}

}  // namespace holdfast
