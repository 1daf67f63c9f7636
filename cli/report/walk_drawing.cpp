#include "cli/report/walk_drawing.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "oracle/geometry.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

std::string walk_label(const Maze& maze, std::span<const Cell> walk, Cell cell) {
  const std::string symbol = contains(maze, cell) ? std::string(1, symbol_at(maze, cell)) : "";
  std::string label = symbol == "." ? "" : symbol;
  for (std::size_t step = 1; step < walk.size(); ++step) {
    if (walk[step] == cell) label += fmt::format("{}{}", label.empty() ? "" : ",", step);
  }
  return label.empty() ? symbol : label;
}

}  // namespace

std::string drawn_walk(const Maze& maze, std::span<const Cell> walk) {
  Cell first{0, 0};
  Cell last{maze.rows() - 1, maze.cols() - 1};
  for (const Cell cell : walk) {
    // A wild move is left out of the picture.
    first = {std::clamp(cell.row, -1, first.row), std::clamp(cell.col, -1, first.col)};
    last = {std::clamp(cell.row, last.row, maze.rows()),
            std::clamp(cell.col, last.col, maze.cols())};
  }
  std::vector<std::string> labels;
  std::size_t width = 1;
  for (int row = first.row; row <= last.row; ++row) {
    for (int col = first.col; col <= last.col; ++col) {
      width = std::max(width, labels.emplace_back(walk_label(maze, walk, {row, col})).size());
    }
  }
  std::string text;
  const auto columns = static_cast<std::size_t>(last.col - first.col) + 1;
  for (std::size_t at = 0; at < labels.size(); ++at) {
    text += fmt::format("{:<{}} ", labels[at], width);
    if ((at + 1) % columns == 0) text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
  }
  return text;
}

}  // namespace tempter
