#pragma once

#include "holdfast/execution.hpp"
#include "holdfast/feature_source.hpp"
#include "holdfast/pipeline.hpp"

namespace holdfast {

/// How SigClust estimates the eigenvalues of the one population's covariance.
enum class CovarianceEstimate {
  soft,    ///< Shrunk towards the background noise (Huang et al. 2015).
  sample,  ///< As they are in the sample: conservative.
  hard,    ///< Raised to the background noise (Liu et al. 2008): liberal.
};

struct SigClustTest {
  CovarianceEstimate estimate;
  double p;
  Maybe fitted_p;  ///< From a normal fit to the simulated indices.
  double null_mean;
  double null_sd;
};

/// Whether two clusters could be one Gaussian population cut in two.
struct SigClustPair {
  int a;
  int b;
  int samples;
  Maybe cluster_index;  ///< The within-cluster share of the sum of squares.
  double background_variance;
  std::vector<SigClustTest> tests;  ///< Empty if the pair has fewer than four samples, or no spread.
};

struct ClestFit {
  int k;
  double error;       ///< Median share of test pairs on which prediction and clustering disagree.
  double null_error;  ///< Its mean over the null tables.
  double p;
};

struct Clest {
  int k;  ///< 1 if no K beats the null.
  std::vector<ClestFit> by_k;
};

struct OpinionOptions {
  PipelineOptions pipeline = {};
  Labels labels = {};  ///< The clusters for SigClust. If empty, the pipeline finds `k` of them.
  int k = 2;
  int sigclust_simulations = 1000;  ///< 0 skips SigClust.
  int max_k = 10;
  int splits = 20;
  int clest_simulations = 19;  ///< 0 skips Clest.
  int seed = 1;
};

struct Opinions {
  Labels labels;
  std::vector<SigClustPair> sigclust;
  std::optional<Clest> clest;  ///< Empty if it was skipped, or the test sets would be too small.
  Preparation preparation;
};

/// Two other views of the number of clusters: SigClust on every pair of clusters, and Clest. Rows are samples.
[[nodiscard]] Opinions opinions(const FeatureSource& table, const OpinionOptions& options, const Execution& execution);

}  // namespace holdfast
