#include "holdfast/text.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "support/simd.hpp"
#include "text/decimal.hpp"

namespace holdfast {
namespace {

constexpr int block_size = 64;

/// A bit for each of `block_size` letters, set where it is the wanted one.
std::uint64_t places_of(char wanted, const char* block) {
  std::uint64_t places = 0;
  for (int at = 0; at < block_size; at += 16) {
    places |= std::uint64_t{decimal::bits_of(simd::load<simd::Bytes>(block + at) == wanted)} << at;
  }
  return places;
}

std::size_t find_line_end(std::string_view text) {
  std::size_t at = 0;
  for (; at + block_size <= text.size(); at += block_size) {
    const std::uint64_t ends = places_of('\n', &text[at]) | places_of('\r', &text[at]);
    if (ends != 0) return at + std::countr_zero(ends);
  }
  return std::min(text.find_first_of("\r\n", at), text.size());
}

/// Calls `take` with each line, less its end, and with the position of the next.
template <class Take>
void for_each_line(std::string_view text, Take take) {
  for (std::size_t start = 0;;) {
    const std::size_t end = start + find_line_end(text.substr(start));
    if (end == text.size()) return;
    const std::size_t next = end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
    take(text.substr(start, end - start), next);
    start = next;
  }
}

std::string_view without_padding(std::string_view cell) {
  if (cell.starts_with('"')) cell = cell.substr(1, cell.size() - 2);
  while (cell.starts_with(' ')) cell.remove_prefix(1);
  while (cell.ends_with(' ')) cell.remove_suffix(1);
  return cell;
}

class Lifter {
 public:
  Lifter(const CellSyntax& syntax, std::string_view text)
      : syntax_(syntax),
        delimiter_(syntax.delimiter.at(0)),
        mark_(syntax.decimal_mark.empty() ? decimal::no_mark : syntax.decimal_mark[0]),
        last_block_(text.data() + std::max<Index>(0, std::ssize(text) - block_size)),
        first_plain_(text.data() + std::min<Index>(decimal::plain_reach, std::ssize(text))),
        numbers_(text.size()) {}

  /// Out of line, because a wasm engine optimises a function only for its later calls.
  [[gnu::noinline]] void add(std::string_view line, std::size_t next) {
    const std::size_t rest = rest_.size();
    const std::size_t columns = places_.columns.size();
    const std::size_t unread = places_.unread.size();
    const auto values = numbers_.segment(used_, lift_cells(line));
    if (std::ranges::all_of(values, [](double value) { return std::isnan(value); })) {
      rest_.replace(rest, std::string::npos, line);
      places_.columns.resize(columns);
      places_.unread.resize(unread);
    } else {
      used_ += values.size();
      if (places_.columns.size() > columns) rest_.pop_back();
    }
    rest_ += '\n';
    places_.text_ends.push_back(next);
    places_.number_ends.push_back(used_);
    places_.column_ends.push_back(places_.columns.size());
    places_.unread_ends.push_back(places_.unread.size());
  }

  LiftedText finish() && { return {std::move(numbers_), std::move(rest_), std::move(places_)}; }

 private:
  /// How many values the line gave, or 0 if its quotation marks need a full parser.
  Index lift_cells(std::string_view line) {
    Index count = 0;
    auto text_column = syntax_.text_columns.begin();
    for (int column = 0;; ++column) {
      const int next_text = text_column == syntax_.text_columns.end() ? std::numeric_limits<int>::max() : *text_column;
      const int run = read_run(line, next_text - column, &numbers_[used_ + count]);
      column += run;
      count += run;

      const std::optional<std::string_view> cell = first_cell(line);
      if (!cell) return 0;
      if (column == next_text) {
        keep_text(*cell, column);
        ++text_column;
      } else {
        if (!read_cell(without_padding(*cell), numbers_[used_ + count])) {
          keep_text(*cell, column);
          places_.unread.push_back(count);
        }
        ++count;
      }
      if (cell->size() == line.size()) return count;
      line.remove_prefix(cell->size() + 1);
    }
  }

  /// Consumes bare numbers that a delimiter follows, which is nearly every cell, and returns how many. The delimiters
  /// are found first, so that the processor can start on a cell before it has finished the last.
  [[gnu::noinline]] int read_run(std::string_view& line, int most, double* values) const {
    const char mark = mark_ == delimiter_ ? decimal::no_mark : mark_;
    const char* start = line.data();
    const char* const end = start + line.size();
    if (start < first_plain_) return 0;
    int count = 0;
    for (const char* block = start; block < std::min(end, last_block_); block += block_size) {
      std::uint64_t stops = places_of(delimiter_, block);
      if (end - block < block_size) stops &= (std::uint64_t{1} << (end - block)) - 1;
      for (; stops != 0 && count < most; stops &= stops - 1, ++count) {
        const char* const stop = block + std::countr_zero(stops);
        if (!decimal::read_plain(start, stop, mark, values[count]) && !decimal::read(start, stop, mark, values[count]))
          break;
        start = stop + 1;
      }
      if (stops != 0) break;
    }
    line = {start, end};
    return count;
  }

  [[nodiscard]] std::optional<std::string_view> first_cell(std::string_view line) const {
    if (!line.starts_with('"')) return line.substr(0, line.find(delimiter_));
    const std::size_t closing = line.find('"', 1);
    if (closing == std::string_view::npos) return std::nullopt;
    if (closing + 1 < line.size() && line[closing + 1] != delimiter_) return std::nullopt;
    return line.substr(0, closing + 1);
  }

  /// Whether the cell is a number or is missing.
  bool read_cell(std::string_view cell, double& value) const {
    if (decimal::read(cell.data(), cell.data() + cell.size(), mark_, value)) return true;
    value = std::numeric_limits<double>::quiet_NaN();
    return std::ranges::find(syntax_.missing, cell) != syntax_.missing.end();
  }

  void keep_text(std::string_view cell, int column) {
    rest_.append(cell) += delimiter_;
    places_.columns.push_back(column);
  }

  const CellSyntax& syntax_;
  char delimiter_;
  char mark_;
  const char* last_block_;
  const char* first_plain_;
  /// A delimiter or a line end follows each cell, so this is room enough. What no number needs is never touched.
  Vector numbers_;
  std::string rest_;
  LiftedPlaces places_;
  Index used_ = 0;
};

}  // namespace

LineCount count_lines(std::string_view text) {
  LineCount count{};
  for_each_line(text, [&](std::string_view line, std::size_t /*next*/) {
    ++count.lines;
    if (line.find_first_not_of("\t ,;") != std::string_view::npos) ++count.filled;
  });
  return count;
}

LiftedText lift_numbers(std::string_view text, const CellSyntax& syntax) {
  Lifter lifter(syntax, text);
  for_each_line(text, [&](std::string_view line, std::size_t next) { lifter.add(line, next); });
  return std::move(lifter).finish();
}

}  // namespace holdfast
