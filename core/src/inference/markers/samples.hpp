#pragma once

#include "holdfast/markers.hpp"

namespace holdfast::marker {

/// Takes samples whose label or donor is unknown out of the table and the options, and numbers the donors from 0.
/// Returns the samples that stay.
Indices keep_usable_samples(Matrix& table, MarkersOptions& options);

}  // namespace holdfast::marker
