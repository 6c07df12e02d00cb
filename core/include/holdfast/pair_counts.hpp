#pragma once

#include "holdfast/types.hpp"

namespace holdfast {

/// How often pairs of samples were drawn, and how often they then shared a cluster.
/// Both are lower triangles with the diagonal, row by row, over the samples in `order`. A large matrix is pooled:
/// each row and column then stands for `block` consecutive samples.
struct PairCounts {
  Indices order;
  int block = 1;
  std::vector<std::uint32_t> together;
  std::vector<std::uint32_t> drawn;
};

}  // namespace holdfast
