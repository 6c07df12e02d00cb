#pragma once

#include <array>

#include "variance/model.hpp"
#include "variance/square.hpp"

namespace holdfast::mixed {

/// The logarithm of a product of positive numbers, with few calls to `log`.
class LogProduct {
 public:
  void multiply(double factor) {
    product_ *= factor;
    if (product_ > 1e-200 && product_ < 1e200) return;
    log_ += std::log(product_);
    product_ = 1;
  }
  void add_log(double log) { log_ += log; }
  [[nodiscard]] double value() const { return log_ + std::log(product_); }

 private:
  double product_ = 1;
  double log_ = 0;
};

/// Which terms are eliminated in closed form, and where the others' levels lie in what remains.
struct ColumnPlan {
  Indices eliminated;  ///< The term with most levels, and perhaps one that it is nested in.
  Indices kept;
  Indices start;  ///< The first column of each kept term, and then of the fixed effects.
  int response;   ///< The last column.

  explicit ColumnPlan(const Model& model);
};

/// With H = I + the sum of ratio * Z Z' over the eliminated terms, and W = [kept Z, X, y]: M = W' inv(H) W and
/// log det H, with their derivatives by those ratios. The second derivative by a <= b is at a + b.
struct Reduced {
  Square products;  ///< Upper triangles.
  std::array<Square, 2> slope;
  std::array<Square, 3> curvature;
  LogProduct determinant;
  std::array<double, 2> determinant_slope;
  std::array<double, 3> determinant_curvature;
};

/// Removes the largest term, whose block of the mixed-model equations is diagonal, and then a term in which it is
/// nested, whose block is diagonal once the first is gone. It works from sufficient statistics, so its cost does not
/// depend on the number of samples, and levels of the first term that are equally large are handled as one.
class Elimination {
 public:
  explicit Elimination(const Model& model);

  [[nodiscard]] const ColumnPlan& plan() const { return plan_; }
  [[nodiscard]] Reduced workspace() const;

  struct Link {
    int row;
    int position;  ///< In the upper triangle.
  };

  /// Where a column of the derivatives can be other than zero: in the rows that share an eliminated level with it.
  [[nodiscard]] std::span<const Link> links(int column) const {
    return {links_.data() + links_start_[column], links_.data() + links_start_[column + 1]};
  }

  /// Takes the statistics of a feature.
  void set_feature(const Vector& y);

  void reduce(const Vector& ratios, Reduced& out);

 private:
  using Entries = std::vector<Entry>;

  /// The levels of the first term that hold one number of samples.
  struct SizeClass {
    double size;
    int levels;
    Entries products;  ///< The sum of b b' over those levels, where b = W'z, without the response.
    double shrink;     ///< 1 / (1 + ratio * size)
  };

  /// A level of the second term. Its part of W is dense over the few columns that its samples touch.
  struct Parent {
    Indices columns;
    Indices classes;
    std::vector<double> children;  ///< For each of `classes`, the sum of b and then of the sizes, padded.
    [[nodiscard]] int width() const { return (static_cast<int>(columns.size()) + 2) & ~1; }
  };

  void count_products();
  void sum_first_levels();
  void classify_levels();
  void gather_parents();
  void link_columns();
  [[nodiscard]] std::span<const Entry> level_sums(int level) const;
  void eliminate_first(double ratio, Reduced& out);
  void eliminate_second(double ratio, Reduced& out);
  void eliminate_parent(const Parent& parent, double ratio, Reduced& out);

  const Model& model_;
  ColumnPlan plan_;
  Square products_;  ///< W'W
  Entries sums_;     ///< b for each level of the first term, without the response.
  Indices sums_start_;
  Indices class_of_;
  std::vector<SizeClass> classes_;
  Matrix class_response_;  ///< The response's column of each class's products.
  std::vector<Parent> parents_;
  std::vector<std::pair<int, int>> response_slot_;  ///< For each level of the first term: its parent, and where in it.
  std::vector<std::array<Pair, 3>> taken_;  ///< From each entry of M by the second term, with its five derivatives.
  std::vector<Link> links_;
  Indices links_start_;
  Vector level_response_;
  Matrix scratch_;
};

}  // namespace holdfast::mixed
