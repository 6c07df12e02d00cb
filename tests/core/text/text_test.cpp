#include "holdfast/text.hpp"

#include <gmock/gmock.h>

#include <bit>
#include <cstdlib>
#include <random>

namespace holdfast {
namespace {

using testing::ElementsAre;
using testing::IsNan;

CellSyntax with_ids() { return {",", ".", {"", "NA"}, {0}}; }

std::vector<double> numbers_of(const LiftedText& lifted) {
  return {lifted.numbers.begin(), lifted.numbers.begin() + lifted.places.number_ends.back()};
}

TEST(CountLines, KnowsEveryLineEndAndBlankLine) {
  const auto [lines, filled] = count_lines("a,1\r\n\n, ;\t\r" + std::string(100, 'b') + "\nunfinished");
  EXPECT_EQ(lines, 4);
  EXPECT_EQ(filled, 2);
}

TEST(LiftNumbers, LeavesIdsAndOddCellsAsText) {
  const LiftedText lifted = lift_numbers("007,1.5,NA,Inf, 2e1 \r\n\"a,b\",\"3\",,0x1F,1e999\n", with_ids());
  EXPECT_EQ(lifted.rest, "007,Inf\n\"a,b\",0x1F,1e999\n");
  EXPECT_THAT(numbers_of(lifted), ElementsAre(1.5, IsNan(), IsNan(), 20, 3, IsNan(), IsNan(), IsNan()));
  EXPECT_THAT(lifted.places.columns, ElementsAre(0, 3, 0, 3, 4));
  EXPECT_THAT(lifted.places.unread, ElementsAre(2, 2, 3));
}

TEST(LiftNumbers, LeavesWholeALineWithoutNumbersOrWithOddQuotes) {
  const std::string text = "id,x,y\n\"a\"\"b\",1,2\n\"open,1,2\n\nc,NA,\n";
  const LiftedText lifted = lift_numbers(text, with_ids());
  EXPECT_EQ(lifted.rest, text);
  EXPECT_THAT(lifted.places.number_ends, ElementsAre(0, 0, 0, 0, 0));
}

TEST(LiftNumbers, TakesACommaForTheMarkOnlyWhereItDividesNoCells) {
  // Cells at the very start and end of the text take another path.
  const auto read = [](const std::string& line, const CellSyntax& syntax) {
    const std::string padding(200, 'x');
    return numbers_of(lift_numbers(padding + "\n" + line + "\n" + padding, syntax));
  };
  EXPECT_THAT(read("1,5,\"2,5\"", {",", ",", {}, {}}), ElementsAre(1, 5, 2.5));
  EXPECT_THAT(read("1,5;2.5;3", {";", ",", {}, {}}), ElementsAre(1.5, IsNan(), 3));
  EXPECT_THAT(read("1.5;105;3", {";", "", {}, {}}), ElementsAre(IsNan(), 105, 3));
}

TEST(LiftNumbers, ReadsNoCellThatTheCLibraryWouldNotReadWhole) {
  std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed)
  std::vector<std::string> cells(200000);
  std::string line;
  for (std::string& cell : cells) {
    for (auto left = random() % 24; left > 0; --left)
      cell += "0000123456789012345678901234567890123456789..-/:\xb0"[random() % 49];
    line.append(cell) += ',';
  }
  line.back() = '\n';
  const std::vector<double> found = numbers_of(lift_numbers(line, {",", ".", {}, {}}));
  ASSERT_EQ(found.size(), cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    char* stop = nullptr;
    const double expected = std::strtod(cells[i].c_str(), &stop);
    ASSERT_TRUE(*stop == 0 && !cells[i].empty() ? found[i] == expected : std::isnan(found[i])) << cells[i];
  }
}

TEST(LiftNumbers, RoundsAsTheCLibraryDoes) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  const auto digits = [&](unsigned count) {
    std::string text;
    while (text.size() < count) text += static_cast<char>('0' + (random() % 4 == 0 ? 0 : random() % 10));
    return text;
  };
  std::vector<std::string> cells{"-0", "-0.0", "4503599.627370496500", "9007199.254740993", "9999999.999999999999"};
  while (cells.size() < 300000) {
    std::string cell = random() % 2 == 0 ? "-" : "";
    cell += digits(1 + random() % 9);
    if (random() % 5 > 0) cell += "." + digits(random() % 25);
    if (random() % 20 == 0) cell += "e-" + digits(2);
    cells.push_back(cell);
  }
  std::string line;
  for (const std::string& cell : cells) line.append(cell) += ',';
  line.back() = '\n';
  const std::vector<double> found = numbers_of(lift_numbers(line, {",", ".", {}, {}}));
  ASSERT_EQ(found.size(), cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const double expected = std::strtod(cells[i].c_str(), nullptr);
    ASSERT_EQ(std::bit_cast<std::uint64_t>(found[i]), std::bit_cast<std::uint64_t>(expected)) << cells[i];
  }
}

}  // namespace
}  // namespace holdfast
