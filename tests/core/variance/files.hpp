#pragma once

#include <algorithm>
#include <set>

#include "holdfast/variance_design.hpp"
#include "reference.hpp"

namespace holdfast::files {

inline std::string stored(const std::string& name) { return "tests/reference/variance/" + name; }

/// A CSV file, by column name.
class Sheet {
 public:
  explicit Sheet(const std::filesystem::path& path) : cells_(reference::read_cells(path)) {}

  [[nodiscard]] int rows() const { return static_cast<int>(cells_.size()) - 1; }

  [[nodiscard]] const std::string& text(int row, const std::string& name) const {
    return cells_.at(row + 1).at(std::ranges::find(cells_[0], name) - cells_[0].begin());
  }

  [[nodiscard]] double number(int row, const std::string& name) const { return reference::to_number(text(row, name)); }

  /// Levels are numbered in sorted order, as R does.
  [[nodiscard]] DesignColumn column(const std::string& name, bool categorical = true) const {
    std::set<std::string> levels;
    for (int i = 0; i < rows(); ++i) levels.insert(text(i, name));
    DesignColumn column{name, categorical, {}};
    for (int i = 0; i < rows(); ++i) {
      const auto level = static_cast<double>(std::distance(levels.begin(), levels.find(text(i, name))));
      column.values.emplace_back(categorical ? level : number(i, name));
    }
    return column;
  }

 private:
  reference::Cells cells_;
};

}  // namespace holdfast::files
