#pragma once

#include <map>

#include "holdfast/sources.hpp"
#include "pipeline/prepare.hpp"

namespace holdfast {

/// The baseline of `sources`, the levels of every source, and the points that each combination of them gives.
class SourceDesign {
 public:
  SourceDesign(Matrix table, const SourcesOptions& options, const Execution& execution);

  [[nodiscard]] const SourcesOptions& options() const { return options_; }
  [[nodiscard]] const Prepared& prepared() const { return prepared_; }
  [[nodiscard]] const SourceLevels& levels() const { return levels_; }
  [[nodiscard]] const Labels& baseline() const { return baseline_; }
  [[nodiscard]] int samples() const { return prepared_.space.size(); }
  [[nodiscard]] bool varies(InstabilitySource source) const;

  /// Enough for the factorial and for the repeats, which both take the first.
  [[nodiscard]] const std::vector<Indices>& resamples() const { return resamples_; }

  /// The columns of the prepared table at a level of features. They are selected once, after the baseline's transform,
  /// so that preprocessing varies alone.
  [[nodiscard]] const Indices& columns(int features) const { return maps_[features][0].columns; }

  /// The columns that a rule selects from one resample.
  [[nodiscard]] Indices reselect(const FeatureLevel& rule, int resample) const;

  [[nodiscard]] Matrix points(int features, int preprocessing) const;

  /// Calls `use` with the space of some levels, which lasts only for the call unless it is the baseline's.
  void with_space(int features, int preprocessing, Distance distance, const Execution& execution,
                  const std::function<void(const Space&)>& use) const;

  /// Clusters every sample, from the baseline's seed.
  [[nodiscard]] Labels cluster(const Space& space, const ModelLevel& model) const;

 private:
  [[nodiscard]] bool holds(InstabilitySource source) const;
  [[nodiscard]] const Matrix& table_for(int preprocessing) const;
  [[nodiscard]] bool suits_correlation() const;
  void add_transform(const Matrix& raw, Transform transform);
  void add_other_k();
  void add_other_methods();
  void fit_maps();
  void count_runs();

  SourcesOptions options_;
  Prepared prepared_;
  SourceLevels levels_;
  Labels baseline_;
  std::vector<Indices> resamples_;
  std::map<Transform, Matrix> other_tables_;   ///< With the prepared table's columns.
  std::vector<std::vector<FeatureMap>> maps_;  ///< By level of features, then of preprocessing.
};

}  // namespace holdfast
