#include "cli/report/drawing.h"

#include <fmt/format.h>

#include "base/encoding.h"
#include "base/scan.h"
#include "judge/maze/cases.h"
#include "oracle/text/printer.h"

namespace tempter {

std::string drawn_path(const Maze& maze, const Path& path) {
  std::string text;
  for (int row = 0; row < maze.rows(); ++row) {
    for (int col = 0; col < maze.cols(); ++col) {
      std::string label(1, symbol_at(maze, {row, col}));
      for (int step = 1; step + 1 < path.size(); ++step) {
        if (path[step] == Cell{row, col}) label = std::to_string(step);
      }
      text += fmt::format("{:>{}}{}", label, maze.steps() > 10 ? 2 : 1,
                          col + 1 < maze.cols() ? ' ' : '\n');
    }
  }
  return text;
}

std::string drawn_case(const Maze& maze, const std::optional<Path>& path,
                       const std::vector<std::string>& remarks) {
  std::string input;
  append_case(input, maze);
  const std::string drawing = path ? drawn_path(maze, *path) : "";
  const std::size_t drawing_width = path ? drawing.find('\n') + 6 : 0;
  std::string_view left = input;
  std::string_view middle = drawing;
  std::string text;
  for (std::size_t row = 0; !left.empty() || row < remarks.size(); ++row) {
    const std::string line =
        fmt::format("{:11}{:{}}{}", take_until(left, "\n"), take_until(middle, "\n"), drawing_width,
                    row < remarks.size() ? remarks[row] : "");
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string on_one_line(std::string text) {
  if (text.ends_with('\n')) text.pop_back();
  if (const std::size_t header = text.find('\n'); header != std::string::npos) text[header] = ' ';
  std::ranges::replace(text, '\n', '/');
  return printable(abbreviated(text, 200));
}

std::string listed_input(std::span<const std::string> cases) {
  constexpr std::size_t kAtEachEnd = 2;
  if (cases.size() > 4 * kAtEachEnd) {
    return fmt::format("{}... {} more ...\n{}", listed_input(cases.first(kAtEachEnd)),
                       with_commas(cases.size() - 2 * kAtEachEnd),
                       listed_input(cases.last(kAtEachEnd)));
  }
  std::string text;
  for (const std::string& one : cases) text += on_one_line(one) + "\n";
  return text;
}

std::string listed_cases(std::span<const Maze> cases) { return listed_input(input_of(cases)); }

}  // namespace tempter
