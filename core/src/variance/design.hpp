#pragma once

#include "variance/model.hpp"

namespace holdfast::mixed {

/// The model of a whole study.
/// @throws InputError if it has too few samples, too many levels, or terms of which not even the sum is identified.
Model checked_model(const VarianceDesign& design, const Terms& terms);

/// @throws InputError if a column does not have one value for each sample of the table.
void require_samples(const VarianceDesign& design, Index samples);

DesignReport report_design(const VarianceDesign& design, const Terms& terms, const Model& model);

}  // namespace holdfast::mixed
