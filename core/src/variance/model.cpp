#include "variance/model.hpp"

#include <algorithm>
#include <cmath>

#include "support/statistics.hpp"
#include "variance/square.hpp"

namespace holdfast::mixed {
namespace {

constexpr double collinear = 1e-7;
constexpr double rounding = 1e-11;

/// Gram-Schmidt with a second pass. Terms that a dependent column draws on are linked to its own.
FixedBasis orthonormalise(const Terms& terms, LinkedSets& links, std::vector<TermFate>& fates) {
  const int n = terms.samples();
  const Index most = std::min<Index>(terms.covariates.cols() + 1, n);
  FixedBasis fixed{Matrix(n, most), Matrix::Zero(most, most), {-1}};
  fixed.triangle(0, 0) = std::sqrt(n);
  fixed.basis.col(0).setConstant(1 / std::sqrt(n));
  Index rank = 1;
  for (Index j = 0; j < terms.covariates.cols(); ++j) {
    const auto column = terms.covariates.col(j);
    if (column.minCoeff() == column.maxCoeff()) continue;
    fates[terms.owner[j]] = TermFate::separate;
    Vector rest = column.array() - column.mean();
    const double length = rest.norm();
    Vector along = Vector::Zero(rank);
    for (Index step = 0; step < 2 * rank; ++step) {
      const double part = fixed.basis.col(step % rank).dot(rest);
      rest -= part * fixed.basis.col(step % rank);
      along[step % rank] += part;
    }
    if (rank < most && rest.norm() > collinear * length) {
      fixed.triangle.col(rank).head(rank) = along;
      fixed.triangle(rank, rank) = rest.norm();
      fixed.basis.col(rank++) = rest.normalized();
      fixed.owner.push_back(terms.owner[j]);
      continue;
    }
    fixed.triangle.topLeftCorner(rank, rank).triangularView<Eigen::Upper>().solveInPlace(along);
    for (Index k = 1; k < rank; ++k) {
      const double drawn = std::abs(along[k]) * fixed.triangle.col(k).norm();
      if (drawn > 10 * collinear * length) links.link(fixed.owner[k], terms.owner[j]);
    }
  }
  fixed.basis.conservativeResize(n, rank);
  fixed.triangle.conservativeResize(rank, rank);
  return fixed;
}

/// A grouping Z seen from the fixed basis B.
struct Projected {
  const Grouping* grouping;
  Matrix sums;     ///< Z'B
  Matrix spread;   ///< Z Z'B
  Matrix squares;  ///< B'Z Z'B
};

Projected project(const Grouping& grouping, const Matrix& basis) {
  Projected seen{&grouping, Matrix(grouping.levels(), basis.cols()), Matrix(basis.rows(), basis.cols()), {}};
  for (Index j = 0; j < basis.cols(); ++j) {
    grouping.sum_levels(basis.col(j).data(), seen.sums.col(j).data());
    for (int i = 0; i < grouping.samples(); ++i) seen.spread(i, j) = seen.sums(grouping.level(i), j);
  }
  seen.squares = seen.sums.transpose().lazyProduct(seen.sums);
  return seen;
}

/// Ordered pairs of samples that share a level of both groupings.
double shared_pairs(const Grouping& a, const Grouping& b) {
  Indices seen(b.levels());
  std::int64_t pairs = 0;
  for (int level = 0; level < a.levels(); ++level) {
    for (const int i : a.members(level)) pairs += 2 * seen[b.level(i)]++ + 1;
    for (const int i : a.members(level)) seen[b.level(i)] = 0;
  }
  return static_cast<double>(pairs);
}

/// tr(Q Za Za' Q Zb Zb') for each two terms, and the size of its rounding error. The residual is first.
struct Overlaps {
  Matrix traces;
  Vector noise;

  [[nodiscard]] bool equivalent(int a, int b) const {
    return traces(a, a) + traces(b, b) - 2 * traces(a, b) <= noise[a] + noise[b];
  }
};

Overlaps overlaps(const Terms& terms, const Indices& order, const Matrix& basis) {
  const auto count = static_cast<Index>(order.size()) + 1;
  Overlaps result{Matrix(count, count), Vector(count)};
  result.traces(0, 0) = static_cast<double>(basis.rows() - basis.cols());
  result.noise[0] = rounding * terms.samples();
  std::vector<Projected> seen;
  seen.reserve(order.size());
  for (Index a = 1; a < count; ++a) {
    const Projected& own = seen.emplace_back(project(terms.random[order[a - 1]], basis));
    result.traces(0, a) = result.traces(a, 0) = terms.samples() - own.squares.trace();
    for (Index b = 1; b <= a; ++b) {
      const Projected& other = seen[b - 1];
      const double pairs = shared_pairs(*own.grouping, *other.grouping);
      result.traces(a, b) = result.traces(b, a) =
          pairs - 2 * own.spread.cwiseProduct(other.spread).sum() + own.squares.cwiseProduct(other.squares).sum();
      result.noise[a] = rounding * pairs;
    }
  }
  return result;
}

/// Sorts the terms into those left out, those that stand for an equivalent set, and those that are tied to others.
class Separation {
 public:
  explicit Separation(const Terms& terms)
      : terms_(terms), links_(terms.residual + 1), parameter_(terms.residual + 1, -1) {
    model_.fates.assign(terms.residual + 1, TermFate::constant);
    model_.fates[terms.residual] = TermFate::separate;
  }

  std::optional<Model> run() && {
    model_.fixed = orthonormalise(terms_, links_, model_.fates);
    if (model_.samples() - model_.fixed_count() < 2) return std::nullopt;
    order_ = all_indices(std::ssize(terms_.random));
    std::ranges::stable_sort(order_, {},
                             [&](int t) { return std::pair(-terms_.random[t].levels(), terms_.rank_by_name[t]); });
    const Overlaps overlap = overlaps(terms_, order_, model_.fixed.basis);
    order_.insert(order_.begin(), terms_.residual);
    link_combinations(overlap, distinct_terms(overlap));
    gather_components();
    return std::move(model_);
  }

 private:
  /// Returns positions in `order_`.
  Indices distinct_terms(const Overlaps& overlap) {
    Indices distinct{0};
    for (int a = 1; a < std::ssize(order_); ++a) {
      const Grouping& grouping = terms_.random[order_[a]];
      TermFate& fate = model_.fates[order_[a]];
      if (overlap.traces(a, a) <= overlap.noise[a]) {
        fate = grouping.levels() == 1 ? TermFate::constant : TermFate::absorbed;
        continue;
      }
      fate = TermFate::separate;
      const auto twin = std::ranges::find_if(distinct, [&](int b) { return overlap.equivalent(a, b); });
      if (twin == distinct.end()) {
        distinct.push_back(a);
        parameter_[order_[a]] = static_cast<int>(model_.random.size());
        model_.random.push_back(grouping);
        continue;
      }
      links_.link(order_[a], order_[*twin]);
      if (grouping.levels() == terms_.samples()) {
        fate = TermFate::one_sample_per_level;
      } else if (*twin > 0 && terms_.random[order_[*twin]].nested_in(grouping) &&
                 terms_.random[order_[*twin]].levels() == grouping.levels()) {
        fate = model_.fates[order_[*twin]] = TermFate::same_groups;
      }
    }
    parameter_[terms_.residual] = static_cast<int>(model_.random.size());
    return distinct;
  }

  /// Where one term is a weighted sum of others, the sum of their variances is identified if the weights add to one.
  void link_combinations(const Overlaps& overlap, const Indices& distinct) {
    Square gram(static_cast<int>(distinct.size()));
    for (int j = 0; j < gram.size(); ++j) {
      for (int i = 0; i <= j; ++i) gram(i, j) = overlap.traces(distinct[i], distinct[j]);
    }
    const std::vector<bool> independent = gram.sweep_independent(overlap.noise(distinct));
    for (int j = 0; j < gram.size(); ++j) {
      if (independent[j]) continue;
      double weight = 0;
      for (int i = 0; i < gram.size(); ++i) {
        if (!independent[i] || std::abs(gram(i, j)) < 1e-6) continue;
        weight += gram(i, j);
        links_.link(order_[distinct[i]], order_[distinct[j]]);
      }
      if (std::abs(weight - 1) > 1e-6) unidentified_.push_back(order_[distinct[j]]);
    }
  }

  void gather_components() {
    for (int first = 0; first <= terms_.residual; ++first) {
      const bool present = model_.fates[first] != TermFate::constant && model_.fates[first] != TermFate::absorbed;
      if (present && links_.find(first) == first) model_.components.push_back(component_from(first));
    }
    std::ranges::stable_sort(model_.components, {}, &Component::kind);
  }

  Component component_from(int first) {
    Component component{first < std::ssize(terms_.random) ? TermKind::random : TermKind::fixed, {}, {}, true};
    for (int term = first; term <= terms_.residual; ++term) {
      if (links_.find(term) != first) continue;
      component.terms.push_back(term);
      if (parameter_[term] >= 0) component.parameters.push_back(parameter_[term]);
      if (term == terms_.residual) component.kind = TermKind::residual;
      if (std::ranges::count(unidentified_, term) > 0) component.identified = false;
    }
    for (const int term : component.terms) {
      const bool unexplained = term != terms_.residual && model_.fates[term] == TermFate::separate;
      if (unexplained && component.terms.size() > 1) model_.fates[term] = TermFate::entangled;
    }
    return component;
  }

  const Terms& terms_;
  LinkedSets links_;
  Indices parameter_;
  Indices order_;
  Indices unidentified_;
  Model model_;
};

}  // namespace

std::optional<Model> identify(const Terms& terms) { return Separation(terms).run(); }

}  // namespace holdfast::mixed
