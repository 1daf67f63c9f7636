#include "oracle/text/case_reader.h"

#include <algorithm>
#include <array>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/scan.h"
#include "oracle/geometry.h"

namespace tempter {
namespace {

// What a byte is, as bit fields that a row can add up without branching on its cells.
constexpr std::uint32_t kIsWall = 1;
constexpr std::uint32_t kIsStart = 1 << 8;
constexpr std::uint32_t kIsDoor = 1 << 16;
constexpr std::uint32_t kIsCell = 1 << 24;
constexpr std::uint32_t kIsBlank = 1U << 31;

constexpr auto kByteKinds = [] {
  std::array<std::uint32_t, 256> kinds{};
  kinds['.'] = kIsCell;
  kinds['X'] = kinds['x'] = kIsCell | kIsWall;
  kinds['S'] = kinds['s'] = kIsCell | kIsStart;
  kinds['D'] = kinds['d'] = kIsCell | kIsDoor;
  kinds[' '] = kinds['\t'] = kinds['\v'] = kinds['\f'] = kIsBlank;
  kinds[0x1A] = kIsBlank;  // Ctrl-Z, with which DOS editors end a file
  return kinds;
}();

struct Marks {
  std::uint64_t walls = 0;
  std::uint64_t starts = 0;
  std::uint64_t doors = 0;

  /// `fields` has each cell's kind, shifted by its column.
  void add_row(int row, std::uint64_t fields) {
    const int shift = row * limits::kMaxSide;
    walls |= (fields / kIsWall & 0xFF) << shift;
    starts |= (fields / kIsStart & 0xFF) << shift;
    doors |= (fields / kIsDoor & 0xFF) << shift;
  }
};

std::uint32_t kind_of(char byte) { return kByteKinds[static_cast<unsigned char>(byte)]; }
bool is_blank(char byte) { return kind_of(byte) == kIsBlank; }
bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

std::string_view take_word(std::string_view& line) {
  std::size_t begin = 0;
  while (begin < line.size() && is_blank(line[begin])) ++begin;
  std::size_t end = begin;
  while (end < line.size() && !is_blank(line[end])) ++end;
  const std::string_view word(line.data() + begin, end - begin);
  line.remove_prefix(end);
  return word;
}

std::string quoted_text(std::string_view text) {
  return "'" + printable(abbreviated(text, 40)) + "'";
}

/// Words, and neither a damaged header nor a row whose header is missing.
bool is_title(std::string_view line) {
  const auto could_be_data = [](char byte) {
    return kind_of(byte) != 0 || is_digit(byte) || byte == ',' || byte == ';' || byte == '\0';
  };
  if (std::ranges::all_of(line, could_be_data)) return false;
  int numbers = 0;
  for (int index = 0; index < 3; ++index) {
    const std::string_view word = take_word(line);
    if (!word.empty() && (is_digit(word.front()) || (word[0] == '-' && is_digit(word.back())) ||
                          (word[0] == '+' && is_digit(word.back())))) {
      ++numbers;
    } else if (index == 0) {
      return true;
    }
  }
  return numbers < 2;
}

std::string why_not_a_row(std::string_view line, int row, int rows, int cols) {
  const auto is_number_part = [](char byte) { return is_digit(byte) || is_blank(byte); };
  if (std::ranges::all_of(line, is_number_part)) {
    return fmt::format("the case has only {} of its {} rows before these numbers", row, rows);
  }
  int cells = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (kind_of(line[at]) == 0) {
      std::size_t length = 1;
      while (length < 4 && at + length < line.size() && (line[at + length] & 0xC0) == 0x80) {
        ++length;
      }
      return fmt::format("unknown character {} in column {}; a cell is one of . X S D",
                         quoted_text(line.substr(at, length)), at + 1);
    }
    if (!is_blank(line[at])) ++cells;
  }
  return fmt::format("the row is too {}: it has {}, and the header says {}",
                     cells < cols ? "short" : "long", counted(cells, "cell"), cols);
}

}  // namespace

bool CaseReader::next_filled_line(std::string_view& line) {
  while (lines_.next(line)) {
    if (!std::ranges::all_of(line, is_blank)) return true;
  }
  return false;
}

CaseReader::Header CaseReader::parse_header(std::string_view line) const {
  std::string_view rest = line;
  const auto fail_shape = [&] {
    lines_.fail("expected a header of three numbers, N M T, and found " + quoted_text(line));
  };
  const auto take_number = [&](char name, int most) {
    const std::string_view word = take_word(rest);
    const bool has_sign = word.starts_with('-') || word.starts_with('+');
    const std::string_view digits = word.substr(has_sign ? 1 : 0);
    if (digits.empty()) fail_shape();
    int value = 0;
    for (const char digit : digits) {
      if (!is_digit(digit)) fail_shape();
      value = std::min(10 * value + (digit - '0'), most + 1);
    }
    if (word[0] == '-') lines_.fail(fmt::format("{} is negative: {}", name, quoted_text(word)));
    if (value > most) {
      lines_.fail(fmt::format("{} is too large: {}, and the limit is {}", name, quoted_text(word),
                              with_commas(most)));
    }
    return value;
  };
  const Header header{take_number('N', limits::kMaxSide), take_number('M', limits::kMaxSide),
                      take_number('T', limits::kMaxSteps)};
  if (!take_word(rest).empty()) fail_shape();
  return header;
}

Maze CaseReader::read_grid(const Header& header) {
  const std::uint64_t header_line = lines_.line_number();
  Marks marks;
  const auto& [walls, starts, doors] = marks;
  for (int row = 0; row < header.rows; ++row) {
    std::string_view line;
    if (!next_filled_line(line)) {
      lines_.fail(fmt::format("the file ends after {} of the {} rows of the case on line {}", row,
                              header.rows, header_line));
    }
    std::uint64_t fields = 0;
    int cols = 0;
    for (const char byte : line) {
      const std::uint32_t kind = kind_of(byte);
      if (kind == kIsBlank) continue;
      if (kind == 0 || cols == header.cols) {
        cols = -1;
        break;
      }
      fields |= std::uint64_t{kind} << cols++;
    }
    if (cols != header.cols) lines_.fail(why_not_a_row(line, row, header.rows, header.cols));
    marks.add_row(row, fields);
    if ((starts & (starts - 1)) != 0) lines_.fail("a second start (S); a case has exactly one");
    if ((doors & (doors - 1)) != 0) lines_.fail("a second door (D); a case has exactly one");
  }
  if (starts == 0) lines_.fail_at(header_line, "the case has no start (S)");
  if (doors == 0) lines_.fail_at(header_line, "the case has no door (D)");
  return {header.rows, header.cols, header.steps, first_of(starts), first_of(doors), walls};
}

/// Nearly all input is as the statement has it, and that is read here five times as fast. Anything
/// else is left untouched for the general code, which alone reports errors.
std::optional<Maze> CaseReader::take_clean_case() {
  constexpr std::size_t kLongestCase = 7 + limits::kMaxSide * (limits::kMaxSide + 1);
  const std::string_view text = lines_.ahead();
  if (text.size() < kLongestCase || text[1] != ' ' || text[3] != ' ' || !is_digit(text[4]))
    return std::nullopt;
  const int rows = text[0] - '0';
  const int cols = text[2] - '0';
  if (std::min(rows, cols) < 1 || std::max(rows, cols) > limits::kMaxSide) return std::nullopt;
  const bool two_digits = is_digit(text[5]);
  const int steps = two_digits ? 10 * (text[4] - '0') + text[5] - '0' : text[4] - '0';
  std::size_t at = two_digits ? 6 : 5;
  bool is_clean = text[at++] == '\n';
  Marks marks;
  for (int row = 0; row < rows; ++row, at += cols + 1) {
    std::uint64_t fields = 0;
    // All eight and then a mask, as a loop of fixed length has no branch to mispredict.
    for (int col = 0; col < limits::kMaxSide; ++col)
      fields |= std::uint64_t{kind_of(text[at + col]) & ~kIsBlank} << col;
    const std::uint64_t in_row = (1U << cols) - 1;
    is_clean = is_clean && (fields / kIsCell & in_row) == in_row && text[at + cols] == '\n';
    marks.add_row(row, fields & (in_row * (kIsWall | kIsStart | kIsDoor)));
  }
  if (!is_clean || !std::has_single_bit(marks.starts) || !std::has_single_bit(marks.doors))
    return std::nullopt;
  lines_.skip(at, rows + 1);
  return Maze(rows, cols, steps, first_of(marks.starts), first_of(marks.doors), marks.walls);
}

std::optional<Maze> CaseReader::next() {
  if (std::optional<Maze> maze = seen_header_ ? take_clean_case() : std::nullopt) return maze;
  std::string_view line;
  for (int titles = 0;; ++titles) {
    if (!next_filled_line(line)) {
      if (seen_header_) return std::nullopt;
      lines_.fail_at(1, titles == 0 ? "the input is empty" : "no header N M T was found");
    }
    if (seen_header_ || titles == limits::kMaxTitleLines || !is_title(line)) break;
  }
  seen_header_ = true;
  const Header header = parse_header(line);
  if (header.rows == 0 && header.cols == 0 && header.steps == 0) return std::nullopt;
  if (header.rows == 0 || header.cols == 0) {
    lines_.fail("a side is 0; only the closing 0 0 0 has no cells");
  }
  return read_grid(header);
}

void CaseReader::expect_end() {
  std::string_view line;
  if (next_filled_line(line)) {
    lines_.fail(fmt::format("{} follows the closing 0 0 0; remove one of them", quoted_text(line)));
  }
}

Cases read_all_cases(ByteSource source, std::string name) {
  CaseReader reader(std::move(source), std::move(name));
  Cases cases;
  while (const std::optional<Maze> maze = reader.next()) cases.push_back(*maze);
  reader.expect_end();
  return cases;
}

bool is_prose(std::string_view text) {
  LineReader lines(bytes_of_text(text), "");
  int titles = 0;
  try {
    for (std::string_view line; titles <= limits::kMaxTitleLines && lines.next(line);) {
      if (trimmed(line).empty()) continue;
      if (!is_title(trimmed(line))) return false;
      ++titles;
    }
  } catch (const InputError&) {
    return false;
  }
  return titles > 0;
}

std::optional<Cases> try_parse_cases(std::string_view text) {
  try {
    return parse_cases(text);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace tempter
