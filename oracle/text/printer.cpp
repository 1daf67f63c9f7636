#include "oracle/text/printer.h"

#include <algorithm>

namespace tempter {

char symbol_at(const Maze& maze, Cell cell) {
  if (cell == maze.start()) return 'S';
  if (cell == maze.door()) return 'D';
  return maze.is_wall(cell) ? 'X' : '.';
}

void append_case(std::string& text, const Maze& maze) {
  static_assert(limits::kMaxSide < 10);
  text += {static_cast<char>('0' + maze.rows()), ' ', static_cast<char>('0' + maze.cols()), ' '};
  text += std::to_string(maze.steps());
  text += '\n';
  for (int row = 0; row < maze.rows(); ++row) {
    for (int col = 0; col < maze.cols(); ++col) text += symbol_at(maze, {row, col});
    text += '\n';
  }
}

std::string print_cases(std::span<const Maze> cases) {
  std::string text;
  for (const Maze& maze : cases) append_case(text, maze);
  text += kTerminator;
  return text;
}

std::string one_line(const Maze& maze) {
  std::string text;
  append_case(text, maze);
  text.pop_back();
  text[text.find('\n')] = ' ';
  std::ranges::replace(text, '\n', '/');
  return text;
}

}  // namespace tempter
