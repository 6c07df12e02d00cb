#pragma once

#include "sources/design.hpp"

namespace holdfast {

/// Varies each source with the others at the baseline, and fills the report's contrasts, their summaries, the repeated
/// selection and the solutions.
void vary_one_at_a_time(const SourceDesign& design, SourcesReport& report, const Execution& execution);

}  // namespace holdfast
