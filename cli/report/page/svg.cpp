#include "cli/report/page/svg.h"

#include <fmt/format.h>

#include "oracle/geometry.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

constexpr int kCellPixels = 40;

int centre(int index) { return index * kCellPixels + kCellPixels / 2; }

std::string marker(Cell cell, std::string_view style, std::string_view label) {
  return fmt::format(
      R"(<g class="{0}"><circle cx="{1}" cy="{2}" r="13"/><text x="{1}" y="{2}">{3}</text></g>)",
      style, centre(cell.col), centre(cell.row), label);
}

}  // namespace

std::string maze_svg(const Maze& maze, std::span<const Cell> path) {
  std::string svg = fmt::format(
      R"(<svg role="img" aria-label="Maze {2}, {3}" width="{0}" height="{1}" viewBox="-1 -1 {0} {1}">)",
      maze.cols() * kCellPixels + 2, maze.rows() * kCellPixels + 2, one_line(maze),
      path.empty() ? "which has no such path" : "with a path");
  for (int index = 0; index < maze.cells(); ++index) {
    const Cell cell = cell_at(maze, index);
    svg += fmt::format(R"(<rect class="{0}" x="{1}" y="{2}" width="{3}" height="{3}"/>)",
                       maze.is_wall(cell) ? "wall" : "floor", cell.col * kCellPixels,
                       cell.row * kCellPixels, kCellPixels);
    if (maze.is_wall(cell))
      svg += fmt::format(R"(<text class="cross" x="{}" y="{}">X</text>)", centre(cell.col),
                         centre(cell.row));
  }
  if (!path.empty()) {
    std::string points;
    std::string steps;
    for (int step = 0; step < std::ssize(path); ++step) {
      const Cell cell = path[static_cast<std::size_t>(step)];
      points += fmt::format("{},{} ", centre(cell.col), centre(cell.row));
      if (step > 0 && step < maze.steps()) steps += marker(cell, "step", std::to_string(step));
    }
    svg += fmt::format(R"(<polyline points="{}"/>{})", points, steps);
  }
  return svg + marker(maze.start(), "end", "S") + marker(maze.door(), "end", "D") + "</svg>";
}

}  // namespace tempter
