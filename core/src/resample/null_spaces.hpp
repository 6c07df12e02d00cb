#pragma once

#include "pipeline/prepare.hpp"
#include "resample/null_tables.hpp"

namespace holdfast {

/// Null tables, taken through the same pipeline as the user's table. Steps that cannot change one are skipped.
class NullSpaces {
 public:
  /// `needs_features` says whether the spaces will be used for more than their distances.
  NullSpaces(const Prepared& prepared, NullModel model, bool needs_features, const Execution& execution = {});

  [[nodiscard]] Space draw(Random& random) const;

  /// Roughly the memory that one drawn space takes.
  [[nodiscard]] double bytes() const { return bytes_; }

 private:
  FeatureRule rule_;
  Distance distance_;
  bool refits_;
  NullTables tables_;
  double bytes_;
};

}  // namespace holdfast
