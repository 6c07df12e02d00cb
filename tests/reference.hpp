#pragma once

// Reads the frozen answers and their data. Tests run from the project's root.

#include <filesystem>
#include <fstream>
#include <limits>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

#include "holdfast/types.hpp"

namespace holdfast::reference {

using Json = nlohmann::json;
using Cells = std::vector<std::vector<std::string>>;

/// Data whose licence keeps it out of this project is checked where it lies, if it is there.
inline std::filesystem::path outside(const std::string& name) { return "../shared/reference/" + name; }

inline std::ifstream open(const std::filesystem::path& path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("Cannot read " + path.string());
  return file;
}

inline Json read_json(const std::filesystem::path& path) { return Json::parse(open(path)); }

/// A CSV file without quoted cells, header first.
inline Cells read_cells(const std::filesystem::path& path) {
  Cells rows;
  std::ifstream file = open(path);
  for (std::string line; std::getline(file, line);) {
    std::istringstream cells(line + ',');
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(cell);
  }
  return rows;
}

inline double to_number(const std::string& cell) {
  return cell.empty() || cell == "NA" ? std::numeric_limits<double>::quiet_NaN() : std::stod(cell);
}

/// The numbers of a CSV file, without its header and its column of ids.
inline Matrix read_matrix(const std::filesystem::path& path) {
  const Cells rows = read_cells(path);
  Matrix matrix(rows.size() - 1, rows[0].size() - 1);
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index j = 0; j < matrix.cols(); ++j) matrix(i, j) = to_number(rows[i + 1][j + 1]);
  }
  return matrix;
}

}  // namespace holdfast::reference
