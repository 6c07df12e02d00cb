#pragma once

#include <vector>

namespace holdfast {

/// Samples on the two axes that hold most of their variance.
struct Projection {
  std::vector<double> x;
  std::vector<double> y;
  double x_share;
  double y_share;
};

}  // namespace holdfast
