#include "oracle/text/validator.h"

#include <fmt/core.h>

#include "base/encoding.h"
#include "solvers/limits.h"

namespace tempter {
namespace {

struct Departure {
  std::string cause;
};

class StrictScanner {
 public:
  StrictScanner(const ByteSource& source, int max_side) : source_(source), max_side_(max_side) {}

  /// False at the closing line.
  bool scan_case() {
    if (peek() == kEnd) throw Departure{"the closing line 0 0 0 is missing"};
    const int rows = scan_number("N");
    expect(' ', "one space after N");
    const int cols = scan_number("M");
    expect(' ', "one space after M");
    const int steps = scan_number("T");
    const bool closes = rows == 0 && cols == 0 && steps == 0;
    if (!closes) {
      require_range("N", rows, limits::kMinLegalSide, max_side_);
      require_range("M", cols, limits::kMinLegalSide, max_side_);
      require_range("T", steps, limits::kMinLegalSteps, max_steps_for(max_side_));
    }
    expect('\n', "the end of the line after T");
    if (!closes) {
      scan_grid(rows, cols);
    } else if (peek() != kEnd) {
      unexpected("nothing after 0 0 0");
    }
    return !closes;
  }

  std::uint64_t line() const { return line_; }

 private:
  static constexpr int kEnd = -1;

  int peek() {
    if (block_.empty()) block_ = source_();
    return block_.empty() ? kEnd : static_cast<unsigned char>(block_[0]);
  }

  void expect(char wanted, std::string_view description) {
    if (peek() != wanted) unexpected(description);
    block_.remove_prefix(1);
    if (wanted == '\n') ++line_;
  }

  [[noreturn]] void unexpected(std::string_view wanted) {
    throw Departure{fmt::format("expected {}, and found {}", wanted, describe_next())};
  }

  std::string describe_next() {
    if (peek() == kEnd) return "the end of the file";
    if (peek() == '\n') return "the end of the line";
    if (peek() == '\r') return "a carriage return (CRLF line ends)";
    if (peek() == ' ') return "a space";
    if (block_.starts_with("\uFEFF")) return "a byte order mark";
    if (utf16_flavour(block_) != nullptr) return "UTF-16 text";
    return "'" + printable(block_.substr(0, 1)) + "'";
  }

  int scan_number(std::string_view name) {
    int value = 0;
    int digits = 0;
    for (; peek() >= '0' && peek() <= '9'; block_.remove_prefix(1), ++digits) {
      if (digits > 0 && value == 0) throw Departure{fmt::format("{} has a leading zero", name)};
      if (digits == 9) throw Departure{fmt::format("{} is far too large", name)};
      value = 10 * value + (peek() - '0');
    }
    if (digits == 0) unexpected(fmt::format("the number {}", name));
    return value;
  }

  static void require_range(std::string_view name, int value, int least, int most) {
    if (value >= least && value <= most) return;
    throw Departure{fmt::format("{} is {}, outside the legal {} to {}", name, value, least, most)};
  }

  void scan_grid(int rows, int cols) {
    const std::uint64_t header_line = line_ - 1;
    int starts = 0;
    int doors = 0;
    for (int row = 0; row < rows; ++row) {
      for (int col = 0; col < cols; ++col, block_.remove_prefix(1)) {
        const int cell = peek();
        if (cell != '.' && cell != 'X' && cell != 'S' && cell != 'D') {
          unexpected(fmt::format("one of . X S D as cell {} of {}", col + 1, cols));
        }
        if (cell == 'S' && ++starts > 1) throw Departure{"a second start (S)"};
        if (cell == 'D' && ++doors > 1) throw Departure{"a second door (D)"};
      }
      expect('\n', "the end of the row");
    }
    if (starts == 1 && doors == 1) return;
    line_ = header_line;
    throw Departure{starts == 0 ? "the case has no start (S)" : "the case has no door (D)"};
  }

  const ByteSource& source_;
  int max_side_;
  std::string_view block_;
  std::uint64_t line_ = 1;
};

}  // namespace

Validation validate_input(const ByteSource& source, const std::string& name, int max_side) {
  StrictScanner scanner(source, max_side);
  Validation result;
  try {
    while (scanner.scan_case()) ++result.cases;
  } catch (const Departure& departure) {
    result.violation = fmt::format("{}:{}: {}", name, scanner.line(), departure.cause);
  }
  return result;
}

}  // namespace tempter
