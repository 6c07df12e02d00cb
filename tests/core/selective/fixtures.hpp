#pragma once

#include "inference/selective/tests.hpp"

namespace holdfast::selective {

inline Prepared as_it_is(const Matrix& table, Scale scale = Scale::none) {
  return prepare(table, {.transform = Transform::none, .top = 0, .scale = scale});
}

inline std::unique_ptr<Event> tree_of(const Matrix& points, Algorithm linkage, int k) {
  return tree_event(make_space(points, Distance::euclidean).distances.cwiseAbs2(), linkage, k);
}

}  // namespace holdfast::selective
