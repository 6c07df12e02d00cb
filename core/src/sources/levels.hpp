#pragma once

// The levels that `sources` tries: the user's, or else those that a careful analyst might have chosen instead.

#include <algorithm>

#include "holdfast/sources.hpp"
#include "pipeline/prepare.hpp"

namespace holdfast {

template <class Level>
void add_level(std::vector<Level>& levels, const Level& level) {
  if (std::ranges::find(levels, level) == levels.end()) levels.push_back(level);
}

/// The baseline first.
[[nodiscard]] std::vector<FeatureLevel> feature_levels(const Prepared& prepared, const SourcesOptions& options);

/// The baseline first. `raw` is the table as it was given.
[[nodiscard]] std::vector<PreprocessingLevel> preprocessing_levels(const Matrix& raw, const Preparation& baseline,
                                                                   const Alternatives& alternatives);

[[nodiscard]] std::vector<Algorithm> usual_algorithms(bool distances);

}  // namespace holdfast
