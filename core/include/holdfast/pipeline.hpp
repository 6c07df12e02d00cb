#pragma once

#include <string_view>

#include "holdfast/types.hpp"

namespace holdfast {

/// From here on, features are taken to be many measurements of one kind, as in omics.
inline constexpr Index fewest_wide_features = 50;

enum class Transform {
  none,
  log2,        ///< log2(x + 1), or log2(x) where every value is positive.
  log_counts,  ///< Each sample scaled to the median total, then log2(x + 1).
};

enum class Scale { none, center, zscore, robust, range };

enum class Filter { variance, mad, cv };

enum class Distance { euclidean, manhattan, pearson, spearman, cosine };

/// The one list of algorithms. All else about one is its `describe`, in its own file of core/src/cluster.
enum class Algorithm { pam, kmeans, ward, average, complete, single, centroid, median, mcquitty, spectral, mixture };

/// Its name in a sentence.
[[nodiscard]] std::string_view title_of(Algorithm algorithm);

/// The way from a table to clusters: transform, fill gaps, select features, scale, measure distances, cluster.
/// An empty optional is chosen from the data.
struct PipelineOptions {
  bool distances = false;  ///< The table already is a distance matrix.
  std::optional<Transform> transform = std::nullopt;
  double max_missing = 0.5;  ///< A feature with a larger share missing is dropped; other gaps get its median.
  std::optional<int> top = std::nullopt;  ///< How many features to keep; 0 keeps all.
  Filter filter = Filter::variance;
  std::optional<Scale> scale = std::nullopt;
  Distance distance = Distance::euclidean;
  Algorithm algorithm = Algorithm::pam;
  int starts = 5;  ///< For the algorithms that start at random.
};

/// What the pipeline chose, and what it did to the table.
struct Preparation {
  Transform transform = Transform::none;
  Scale scale = Scale::none;
  int top = 0;       ///< 0 if no feature was filtered out.
  Indices features;  ///< The columns of the table that were clustered.
  int dropped_missing = 0;
  int dropped_constant = 0;
  int imputed = 0;
};

}  // namespace holdfast
