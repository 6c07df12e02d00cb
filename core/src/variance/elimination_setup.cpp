// The part of the elimination that depends on the design alone.

#include <algorithm>
#include <utility>

#include "variance/elimination.hpp"

namespace holdfast::mixed {
namespace {

/// Rough multiply-adds for one evaluation with a dense matrix of this size.
double dense_cost(double size, int eliminated) {
  return size * size * ((0.5 + 0.35 * eliminated) * size + 6 * eliminated + 4);
}

/// Whether eliminating a term that the first is nested in costs less than keeping its columns.
bool worth_eliminating(const Model& model, int parent, int size) {
  const Grouping& levels = model.random[parent];
  double touched = model.fixed_count() + 1;
  for (int k = 1; k < std::ssize(model.random); ++k) {
    const double reach = levels.nested_in(model.random[k]) ? 1 : static_cast<double>(model.samples()) / levels.levels();
    if (k != parent) touched += std::min<double>(model.random[k].levels(), reach);
  }
  return levels.levels() * (4 * touched * touched + 15 * touched + 80) + dense_cost(size - levels.levels(), 2) <
         dense_cost(size, 1);
}

}  // namespace

ColumnPlan::ColumnPlan(const Model& model) : start{0} {
  int size = model.fixed_count() + 1;
  for (int k = 1; k < std::ssize(model.random); ++k) size += model.random[k].levels();
  for (int k = 0; k < std::ssize(model.random); ++k) {
    if (k == 0 ||
        (eliminated.size() == 1 && model.random[0].nested_in(model.random[k]) && worth_eliminating(model, k, size))) {
      eliminated.push_back(k);
    } else {
      kept.push_back(k);
      start.push_back(start.back() + model.random[k].levels());
    }
  }
  response = start.back() + model.fixed_count();
}

Elimination::Elimination(const Model& model)
    : model_(model), plan_(model), products_(plan_.response + 1), scratch_(products_.stride() + 2, 3) {
  count_products();
  if (plan_.eliminated.empty()) return;
  sum_first_levels();
  classify_levels();
  if (plan_.eliminated.size() == 2) gather_parents();
  link_columns();
}

Reduced Elimination::workspace() const {
  Reduced out{};
  out.products = Square(products_.size());
  const auto count = plan_.eliminated.size();
  std::fill_n(out.slope.begin(), count, out.products);
  std::fill_n(out.curvature.begin(), count * (count + 1) / 2, out.products);
  return out;
}

void Elimination::count_products() {
  const int fixed = plan_.start.back();
  for (int b = 0; b < std::ssize(plan_.kept); ++b) {
    const Grouping& right = model_.random[plan_.kept[b]];
    for (int l = 0; l < right.levels(); ++l) products_(plan_.start[b] + l, plan_.start[b] + l) = right.size(l);
    for (int a = 0; a < b; ++a) {
      const Grouping& left = model_.random[plan_.kept[a]];
      for (int i = 0; i < left.samples(); ++i)
        ++products_(plan_.start[a] + left.level(i), plan_.start[b] + right.level(i));
    }
    for (int j = 0; j < model_.fixed_count(); ++j) {
      right.sum_levels(model_.fixed.basis.col(j).data(), products_.column(fixed + j) + plan_.start[b]);
    }
  }
  for (int j = fixed; j < plan_.response; ++j) products_(j, j) = 1;
}

void Elimination::sum_first_levels() {
  const Grouping& first = model_.random[0];
  Matrix fixed_sums(first.levels(), model_.fixed_count());
  for (int j = 0; j < model_.fixed_count(); ++j) {
    first.sum_levels(model_.fixed.basis.col(j).data(), fixed_sums.col(j).data());
  }
  Indices counts(plan_.response);
  Indices touched;
  sums_.reserve(first.levels() * (plan_.kept.size() + model_.fixed_count()));
  sums_start_.assign(first.levels() + 1, 0);
  for (int l = 0; l < first.levels(); ++l) {
    touched.clear();
    for (int k = 0; k < std::ssize(plan_.kept); ++k) {
      for (const int i : first.members(l)) {
        const int column = plan_.start[k] + model_.random[plan_.kept[k]].level(i);
        if (counts[column]++ == 0) touched.push_back(column);
      }
    }
    std::ranges::sort(touched);
    for (const int column : touched) sums_.push_back({column, static_cast<double>(std::exchange(counts[column], 0))});
    for (int j = 0; j < model_.fixed_count(); ++j) sums_.push_back({plan_.start.back() + j, fixed_sums(l, j)});
    sums_start_[l + 1] = static_cast<int>(sums_.size());
  }
  level_response_.resize(first.levels());
}

void Elimination::classify_levels() {
  const Grouping& first = model_.random[0];
  Indices sizes(first.levels());
  for (int l = 0; l < first.levels(); ++l) sizes[l] = first.size(l);
  const Grouping by_size(std::move(sizes));
  class_of_.resize(first.levels());
  classes_.reserve(by_size.levels());
  Square sum(products_.size());
  Entries found;
  for (int c = 0; c < by_size.levels(); ++c) {
    for (const int l : by_size.members(c)) {
      class_of_[l] = c;
      const auto b = level_sums(l);
      for (int j = 0; j < std::ssize(b); ++j) {
        for (int i = 0; i <= j; ++i) sum(b[i].position, b[j].position) += b[i].value * b[j].value;
      }
    }
    found.clear();
    for (int j = 0; j < plan_.response; ++j) {
      for (int i = 0; i <= j; ++i) {
        if (sum(i, j) != 0) found.push_back({j * sum.stride() + i, std::exchange(sum(i, j), 0)});
      }
    }
    classes_.push_back({static_cast<double>(by_size.code(c)), by_size.size(c), found, 1});
  }
  class_response_.resize(products_.stride(), by_size.levels());
}

void Elimination::gather_parents() {
  const Grouping& first = model_.random[0];
  const Grouping& second = model_.random[plan_.eliminated[1]];
  Indices parent_of(first.levels());
  for (int l = 0; l < first.levels(); ++l) parent_of[l] = second.level(first.members(l).front());
  const Grouping families(std::move(parent_of));
  const auto make_distinct = [](Indices& list) {
    std::ranges::sort(list);
    list.erase(std::ranges::unique(list).begin(), list.end());
  };
  const auto place = [](const Indices& list, int value) {
    return std::ranges::lower_bound(list, value) - list.begin();
  };
  taken_.resize(static_cast<std::size_t>(products_.size()) * products_.size());
  parents_.resize(second.levels());
  response_slot_.resize(first.levels());
  for (int p = 0; p < second.levels(); ++p) {
    Parent& parent = parents_[p];
    parent.columns = {plan_.response};
    for (const int l : families.members(p)) {
      parent.classes.push_back(class_of_[l]);
      for (const Entry& entry : level_sums(l)) parent.columns.push_back(entry.position);
    }
    make_distinct(parent.columns);
    make_distinct(parent.classes);
    parent.children.resize(parent.classes.size() * parent.width());
    for (const int l : families.members(p)) {
      const auto child = static_cast<int>(place(parent.classes, class_of_[l])) * parent.width();
      for (const Entry& entry : level_sums(l))
        parent.children[child + place(parent.columns, entry.position)] += entry.value;
      parent.children[child + parent.columns.size()] += first.size(l);
      response_slot_[l] = {p, child + static_cast<int>(parent.columns.size()) - 1};
    }
  }
}

void Elimination::link_columns() {
  const int size = products_.size();
  const int stride = products_.stride();
  std::vector<char> is_linked(static_cast<std::size_t>(size) * stride);
  for (const SizeClass& level : classes_) {
    for (const Entry& entry : level.products) is_linked[entry.position] = 1;
  }
  for (const Parent& parent : parents_) {
    for (const int j : parent.columns) {
      for (const int i : parent.columns) is_linked[j * stride + i] = 1;
    }
  }
  std::fill_n(&is_linked[plan_.response * stride], size, 1);
  links_start_.assign(size + 1, 0);
  for (int j = 0; j < size; ++j) {
    for (int i = 0; i < size; ++i) {
      const int position = std::max(i, j) * stride + std::min(i, j);
      if (is_linked[position] != 0) links_.push_back({i, position});
    }
    links_start_[j + 1] = static_cast<int>(links_.size());
  }
}

}  // namespace holdfast::mixed
