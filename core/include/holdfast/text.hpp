#pragma once

// The two passes over delimited text that touch every byte. The text is in an encoding that keeps ASCII as it is,
// and its lines end in LF, CR LF or CR. Whatever follows the last line end is ignored.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "holdfast/types.hpp"

namespace holdfast {

struct LineCount {
  int lines;
  int filled;  ///< Those that hold more than spaces, tabs, commas and semicolons.
};

[[nodiscard]] LineCount count_lines(std::string_view text);

struct CellSyntax {
  std::string delimiter;
  std::string decimal_mark;          ///< Empty to read whole numbers only.
  std::vector<std::string> missing;  ///< Cells that become NaN.
  Indices text_columns;              ///< Ascending. Their cells stay text, whatever they hold.
};

struct LiftedPlaces {
  std::vector<std::uint32_t> columns;  ///< Of each cell that stays text.
  std::vector<std::uint32_t> unread;   ///< Where among its line's numbers such a cell has left a NaN.
  // For each line, the end of its part of the text, of the numbers, and of the two lists above.
  std::vector<std::uint32_t> text_ends;
  std::vector<std::uint32_t> number_ends;
  std::vector<std::uint32_t> column_ends;
  std::vector<std::uint32_t> unread_ends;
};

/// A line that has no number, or has a quotation mark that is doubled or out of place, stays whole and gives no values.
struct LiftedText {
  Vector numbers;    ///< A value for each cell outside the text columns, and then unused room.
  std::string rest;  ///< The same lines with only the cells that stay text, as they were typed.
  LiftedPlaces places;
};

/// Reads the plain numbers, correctly rounded, so that a CSV parser need make strings of the few other cells only.
[[nodiscard]] LiftedText lift_numbers(std::string_view text, const CellSyntax& syntax);

}  // namespace holdfast
