#pragma once

#include "holdfast/projection.hpp"
#include "pipeline/space.hpp"

namespace holdfast {

/// Classical scaling of the distances (Torgerson 1952). For Euclidean distances these are the principal components.
[[nodiscard]] Projection project(const Space& space);

}  // namespace holdfast
