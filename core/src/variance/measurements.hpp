#pragma once

#include "holdfast/variance.hpp"
#include "variance/terms.hpp"

namespace holdfast::mixed {

/// Puts the table on the scale that is to be analysed, and returns that scale.
Transform set_scale(Matrix& table, const VarianceOptions& options);

/// The positions in `terms.rows` at which a feature has a value.
Indices present_in(const Terms& terms, const double* feature);

}  // namespace holdfast::mixed
