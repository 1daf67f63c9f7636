// Exits 42 if standard input is exactly in the statement's format and limits, and 43 if not.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>

namespace {

int line_number = 0;

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "line %d: expected %s\n", line_number, what);
  std::exit(43);
}

std::string next_line() {
  std::string line;
  ++line_number;
  require(std::getline(std::cin, line) && !std::cin.eof(), "a line that ends in LF");
  return line;
}

void validate_case(const std::string& header) {
  int rows = 0;
  int cols = 0;
  int steps = 0;
  // Printing the numbers back refuses signs, leading zeros and stray blanks.
  require(
      std::sscanf(header.c_str(), "%2d %2d %2d", &rows, &cols, &steps) == 3 &&
          header == std::to_string(rows) + " " + std::to_string(cols) + " " + std::to_string(steps),
      "N M T, with single spaces");
  require(rows >= 2 && rows <= 6 && cols >= 2 && cols <= 6, "N and M from 2 to 6");
  require(steps >= 1 && steps <= 49, "T from 1 to 49");
  std::string cells;
  for (int row = 0; row < rows; ++row) {
    const std::string line = next_line();
    require(static_cast<int>(line.size()) == cols &&
                line.find_first_not_of(".XSD") == std::string::npos,
            "M of . X S D");
    cells += line;
  }
  require(std::count(cells.begin(), cells.end(), 'S') == 1 &&
              std::count(cells.begin(), cells.end(), 'D') == 1,
          "one S and one D in the case");
}

}  // namespace

int main() {
  for (std::string header = next_line(); header != "0 0 0"; header = next_line())
    validate_case(header);
  require(std::cin.peek() == EOF, "nothing after 0 0 0");
  return 42;
}
