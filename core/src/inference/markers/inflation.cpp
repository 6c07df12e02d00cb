// The noise is drawn in the principal axes of the residuals, so that a draw costs the same however many features
// there are. A feature's noise is then a fixed mix of those axes.

#include <algorithm>
#include <cmath>
#include <utility>

#include "cluster/kmeans.hpp"
#include "inference/markers/gate.hpp"
#include "inference/markers/groups.hpp"
#include "support/linalg.hpp"
#include "support/memory.hpp"
#include "support/parallel.hpp"
#include "support/statistics.hpp"

namespace holdfast::marker {
namespace {

constexpr int draws = 100;

/// Points as group means plus residuals, in few coordinates.
struct Model {
  Matrix axes;     ///< The residuals' left singular vectors.
  Vector spreads;  ///< Their SD along each axis.
  Matrix means;    ///< Each group's, along the axes and then in the directions that only the means span.
};

Model fit_model(const Matrix& points, const Labels& labels, const Execution& execution) {
  const Matrix residuals = within_groups(points, labels);
  const Matrix means = centred(group_means(points, labels));
  const Eigenpairs pairs = eigenpairs(smaller_gram(residuals, execution));
  const Index rank = (pairs.values.array() > 1e-10 * pairs.values[0]).count();
  const Vector lengths = pairs.values.head(rank).cwiseSqrt();
  const Matrix shrunk = pairs.vectors.leftCols(rank) * lengths.cwiseInverse().asDiagonal();
  Model model{points.rows() <= points.cols() ? Matrix(pairs.vectors.leftCols(rank)) : Matrix(residuals * shrunk),
              lengths / std::sqrt(points.rows() - means.rows()), Matrix(means.rows(), rank + means.rows())};

  const Matrix products = means * residuals.transpose();
  const Matrix along = products * model.axes * lengths.cwiseInverse().asDiagonal();
  const Eigenpairs rest = eigenpairs(row_gram(means) - row_gram(along));
  model.means << along, rest.vectors * rest.values.cwiseMax(0).cwiseSqrt().asDiagonal();
  return model;
}

Labels recluster(Matrix points, int k, const Reclustering& how, Random& random) {
  const Algorithm algorithm = needs_only_distances(how.algorithm) ? how.algorithm : Algorithm::kmeans;
  if (algorithm == Algorithm::kmeans && coordinates_are_cheaper(points.rows(), points.cols())) {
    return by_first_appearance(make_kmeans(points, how.starts)(all_indices(points.rows()), {k, k}, random)[0].labels);
  }
  return cluster_all(make_space(std::move(points), Distance::euclidean), algorithm, k, how.starts, random).labels;
}

/// Rows whose squares sum to the between-group sum of squares of any mix of the centred noise's columns.
Matrix between_rows(const Matrix& noise, const Labels& labels) {
  Matrix rows = group_means(noise, labels);
  for (int c = 0; c < rows.rows(); ++c) rows.row(c) *= std::sqrt(std::ranges::count(labels, c));
  return rows;
}

}  // namespace

Vector inflation(const Matrix& points, const Matrix& table, const Labels& labels, const Reclustering& reclustering,
                 const Execution& execution) {
  const Labels groups = by_first_appearance(labels);
  const int k = cluster_count(groups);
  const Model model = fit_model(points, groups, execution.part(0, 0.1));
  const Index rank = model.spreads.size();
  if (rank == 0) return Vector::Ones(table.cols());

  // Between the old groups the answer is known to be 1. Measuring from there takes out most of the simulation's error.
  std::vector<std::pair<Matrix, Matrix>> moved(draws);
  const auto size = static_cast<double>(points.rows());
  const double bytes_a_draw = size * (24 * size + 32 * static_cast<double>(rank));
  const auto most_threads = threads_that_fit(bytes_a_draw);
  for_each_index(draws, execution.part(0.1, 1).at_most(most_threads), [&](int draw) {
    Random random(reclustering.seed, "inflation", draw);
    const Matrix noise = centred(random.normals(points.rows(), rank));
    Matrix simulated = rows_of(model.means, groups);
    simulated.leftCols(rank) += noise * model.spreads.asDiagonal();
    const Labels found = recluster(std::move(simulated), k, reclustering, random);
    if (found != groups) moved[draw] = {between_rows(noise, found), between_rows(noise, groups)};
  });

  const Matrix residuals = within_groups(table, groups);
  const Matrix mixes = model.axes.transpose() * residuals;
  Eigen::ArrayXd excess = Eigen::ArrayXd::Zero(table.cols());
  for (const auto& [fresh, old] : moved) {
    if (fresh.size() == 0) continue;
    excess += ((fresh * mixes).colwise().squaredNorm() - (old * mixes).colwise().squaredNorm()).transpose().array();
  }
  const Eigen::ArrayXd totals = residuals.colwise().squaredNorm().transpose() * (draws * (k - 1));
  return (totals > 0).select(1 + excess.max(0) / totals, 1);
}

}  // namespace holdfast::marker
