#include "judge/intake/margins.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "base/scan.h"

namespace tempter {
namespace {

constexpr std::string_view kNonBreakingSpace = "\u00A0";
/// Fewer lines may count up by chance.
constexpr std::size_t kFewestNumberedLines = 4;

bool is_empty_line(std::string_view line) { return leading_blanks(line) == line.size(); }

/// Takes up to `count` blanks off `line`, and returns how many there were.
std::size_t take_blanks(std::string_view& line, std::size_t count) {
  std::size_t taken = 0;
  for (; taken < count && leading_blanks(line) > 0; ++taken) {
    line.remove_prefix(line.starts_with(kNonBreakingSpace) ? kNonBreakingSpace.size() : 1);
  }
  return taken;
}

struct NumberedLine {
  std::size_t index = 0;
  unsigned number = 0;
  /// What follows the number and its mark, as in "12." or "12 |".
  std::string_view rest;
  /// The characters before `rest`, and the blanks with which it begins.
  std::size_t column = 0;
  std::size_t gap = 0;
};

std::optional<NumberedLine> numbered_line(std::string_view line, std::size_t index) {
  NumberedLine found{.index = index};
  found.column = take_blanks(line, line.size());
  const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), found.number);
  if (error != std::errc()) return std::nullopt;
  std::size_t length = static_cast<std::size_t>(end - line.data());
  if (line.substr(length).starts_with(" |")) ++length;
  if (length < line.size() && has_text(".:|)", line.substr(length, 1))) ++length;
  found.column += length;
  found.rest = line.substr(length);
  std::string_view code = found.rest;
  found.gap = take_blanks(code, code.size());
  return found;
}

/// A repair repeats the number of a line that it adds to, and leaves a gap where it deletes one.
bool counts_up(const std::vector<NumberedLine>& numbered) {
  std::size_t steps_of_one = 0;
  for (std::size_t at = 1; at < numbered.size(); ++at) {
    if (numbered[at].number < numbered[at - 1].number) return false;
    if (numbered[at].number == numbered[at - 1].number + 1) ++steps_of_one;
  }
  return numbered.size() >= kFewestNumberedLines && 2 * steps_of_one > numbered.size();
}

/// Python needs its indentation to be exact. The code begins either a fixed gap after the number,
/// or in a fixed column, and the two differ once the numbers grow by a digit.
void strip_numbers_before_code(TextLines& lines, const std::vector<NumberedLine>& numbered) {
  std::size_t gap = std::string_view::npos;
  std::size_t column = std::string_view::npos;
  std::size_t widest = 0;
  std::vector<NumberedLine> with_code;
  for (const NumberedLine& line : numbered) {
    if (is_empty_line(line.rest)) continue;
    with_code.push_back(line);
    gap = std::min(gap, line.gap);
    column = std::min(column, line.column + line.gap);
    widest = std::max(widest, line.column);
  }
  const auto is_even_by_column = [&](const NumberedLine& line) {
    return (line.column + line.gap - column) % 2 == 0 && !line.rest.starts_with('\t');
  };
  const auto is_even_by_gap = [&](const NumberedLine& line) { return (line.gap - gap) % 2 == 0; };
  const bool is_by_column =
      column >= widest && std::ranges::count_if(with_code, is_even_by_column) >
                              std::ranges::count_if(with_code, is_even_by_gap);
  for (const NumberedLine& line : numbered) {
    lines[line.index] = line.rest;
    take_blanks(lines[line.index], is_by_column ? column - std::min(column, line.column) : gap);
  }
}

/// A web page's column of numbers is pasted above the code, below it, or between its lines.
bool strip_lone_numbers(TextLines& lines, std::vector<NumberedLine> numbered, std::size_t first,
                        std::size_t last) {
  std::erase_if(numbered, [](const NumberedLine& line) { return !is_empty_line(line.rest); });
  if (!counts_up(numbered) || numbered[0].number != 1) return false;
  if (numbered[0].index != first && numbered.back().index != last) return false;
  for (const NumberedLine& line : numbered)
    lines[line.index].remove_prefix(lines[line.index].size());
  return true;
}

}  // namespace

std::size_t leading_blanks(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    if (text[length] == ' ' || text[length] == '\t') {
      ++length;
    } else if (text.substr(length).starts_with(kNonBreakingSpace)) {
      length += kNonBreakingSpace.size();
    } else {
      break;
    }
  }
  return length;
}

bool strip_line_numbers(TextLines& lines) {
  std::vector<NumberedLine> numbered;
  std::vector<std::size_t> filled;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (is_empty_line(lines[index])) continue;
    filled.push_back(index);
    if (const std::optional<NumberedLine> line = numbered_line(lines[index], index)) {
      numbered.push_back(*line);
    }
  }
  if (numbered.empty()) return false;
  // A long line may have been wrapped, so a tenth of them may lack a number.
  if (numbered[0].index == filled[0] && 10 * numbered.size() >= 9 * filled.size() &&
      counts_up(numbered)) {
    strip_numbers_before_code(lines, numbered);
    return true;
  }
  return strip_lone_numbers(lines, std::move(numbered), filled[0], filled.back());
}

std::vector<bool> strip_numbered_listings(TextLines& lines) {
  if (strip_line_numbers(lines)) return std::vector(lines.size(), true);
  std::vector<bool> had_number(lines.size());
  std::vector<NumberedLine> run;
  const auto end_run = [&] {
    if (counts_up(run)) {
      strip_numbers_before_code(lines, run);
      for (const NumberedLine& line : run) had_number[line.index] = true;
    }
    run.clear();
  };
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (is_empty_line(lines[index])) continue;
    const std::optional<NumberedLine> line = numbered_line(lines[index], index);
    if (!line || (!run.empty() && line->number < run.back().number)) end_run();
    // Rows of a table in the code may count up too, but they have commas after their numbers.
    if (line && !trimmed(line->rest).starts_with(',') && (!run.empty() || line->number <= 1)) {
      run.push_back(*line);
    }
  }
  end_run();
  return had_number;
}

void strip_shared_indentation(TextLines& lines) {
  std::size_t shared = std::string_view::npos;
  for (std::string_view line : lines) {
    if (!is_empty_line(line)) shared = std::min(shared, take_blanks(line, shared));
  }
  for (std::string_view& line : lines) take_blanks(line, shared);
}

}  // namespace tempter
