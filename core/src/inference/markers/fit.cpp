// Which methods can be run on which tables.

#include <algorithm>
#include <array>
#include <string>

#include "inference/markers/counts.hpp"
#include "inference/markers/methods.hpp"

namespace holdfast::marker {
namespace {

/// In the order of MarkerMethod.
constexpr std::array method_names{"gated", "selective", "permutation", "split", "count-split"};

constexpr int most_groups = 50;
constexpr Index most_tests = 2'000'000;
constexpr Index fewest_samples = 4;

std::string selective_misfit(const PipelineOptions& pipeline) {
  using enum Algorithm;
  constexpr std::array known{kmeans, ward, average, complete, single, centroid, Algorithm::median, mcquitty};
  if (std::ranges::find(known, pipeline.algorithm) == known.end()) {
    return "needs the algorithm kmeans, ward, average, complete, single, centroid, median or mcquitty";
  }
  return pipeline.distance == Distance::euclidean ? "" : "needs the Euclidean distance";
}

/// Why a method cannot be run, or nothing.
std::string misfit(MarkerMethod method, const Matrix& table, const MarkersOptions& options) {
  const bool second_table = options.test_table.size() > 0;
  if (second_table) return method == MarkerMethod::split ? "" : "has no use for a test table";
  if (method == MarkerMethod::gated) return "";
  if (!options.labels.empty()) {
    return method == MarkerMethod::split ? "takes given labels only with --test-table, since they used every sample"
                                         : "has to make the clusters itself, so it takes --k and no --labels";
  }
  if (method == MarkerMethod::split) return "";
  if (method == MarkerMethod::count_split) {
    return holds_counts(table) ? "" : "needs raw counts: whole numbers from 0 to 2 billion, with none missing";
  }
  if (!options.donors.empty()) return "takes samples to be independent, so it cannot allow for donors";
  return method == MarkerMethod::selective ? selective_misfit(options.pipeline) : "";
}

void require_method(const Matrix& table, const MarkersOptions& options) {
  const std::string reason = misfit(options.method, table, options);
  if (reason.empty()) return;
  std::string others;
  for (int method = 0; const char* name : method_names) {
    if (!misfit(static_cast<MarkerMethod>(method++), table, options).empty()) continue;
    others += (others.empty() ? "" : ", ") + std::string(name);
  }
  throw InputError("The method " + std::string(method_names.at(static_cast<int>(options.method))) + " " + reason +
                   ". Methods that fit as things are: " + others + ".");
}

int group_count(const MarkersOptions& options) {
  if (options.labels.empty()) return options.k;
  Labels labels = options.labels;
  std::ranges::sort(labels);
  return static_cast<int>(std::ranges::unique(labels).begin() - labels.begin());
}

void require_sizes(const Matrix& table, const MarkersOptions& options) {
  const auto fits = [](Index size, Index wanted) { return size == 0 || size == wanted; };
  const Matrix& covariance = options.noise.covariance;
  if (!fits(options.test_table.cols(), table.cols()) || !fits(covariance.cols(), table.cols()) ||
      covariance.rows() != covariance.cols()) {
    throw InputError("A test table or a covariance needs one column for each feature of the table.");
  }
  const Index groups = group_count(options);
  if (groups < 2 || groups > most_groups) {
    throw InputError("Markers are tested between 2 to " + std::to_string(most_groups) + " groups, and here there " +
                     (groups == 1 ? "is " : "are ") + std::to_string(groups) + ". Choose other labels.");
  }
  if (table.rows() < std::max(fewest_samples, groups + 1)) {
    throw InputError(std::to_string(groups) + " groups need at least " +
                     std::to_string(std::max(fewest_samples, groups + 1)) + " samples, and the table has " +
                     std::to_string(table.rows()) + ". Use more samples or fewer groups.");
  }
  const Index pairs = groups * (groups - 1) / 2;
  if (table.cols() > most_tests / pairs) {
    throw InputError("The limit is 2 million tests, which with " + std::to_string(groups) + " groups is " +
                     std::to_string(most_tests / pairs) + " features. Use fewer groups or fewer features.");
  }
}

}  // namespace

double markers_bytes(double samples, Index features, const MarkersOptions& options) {
  const double groups = group_count(options);
  const double results = 300 * groups * (groups - 1) / 2 * static_cast<double>(features);
  const double rows = samples + static_cast<double>(options.test_table.rows());
  const double copies = 3 * sizeof(double) * rows * static_cast<double>(features);
  if (options.external) return results + copies;
  // A selective tree keeps a record for every two branches, and a short run of them for each branch and cluster.
  const double squares =
      samples * (options.method == MarkerMethod::selective ? 36 * samples + 500 * groups : 24 * samples);
  const double covariances = 5 * sizeof(double) * static_cast<double>(options.noise.covariance.size());
  return prepared_bytes(samples, features, options.pipeline) + results + copies + squares + covariances;
}

void require_fit(const Matrix& table, const MarkersOptions& options) {
  if (options.pipeline.distances) {
    throw InputError(
        "A distance matrix has no features, so no marker method fits. Give the table of measurements: the method "
        "gated takes the labels that the distances gave. Only consensus and stability work from distances alone.");
  }
  require_sizes(table, options);
  if (options.external && options.labels.empty())
    throw InputError("The labels are said to be external, but there are none. Give --labels.");
  if (!options.external) require_method(table, options);
}

}  // namespace holdfast::marker
