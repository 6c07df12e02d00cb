#pragma once

#include "sources/design.hpp"

namespace holdfast {

/// Runs every combination of levels, and fills the report's splits of variance, its terms and its specifications.
void cross_sources(const SourceDesign& design, SourcesReport& report, const Execution& execution);

}  // namespace holdfast
