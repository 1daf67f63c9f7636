#include "cli/report/page/maze_view.h"

#include <fmt/format.h>

#include "base/encoding.h"
#include "judge/maze/cases.h"
#include "oracle/geometry.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

/// As in maze.html.
constexpr int kCellPixels = 40;
constexpr int kBorderPixels = 2;

/// With the place of its centre.
Json cell_view(Cell cell, std::string_view kind, std::string_view label) {
  return {{"x", cell.col * kCellPixels + kCellPixels / 2},
          {"y", cell.row * kCellPixels + kCellPixels / 2},
          {"kind", kind},
          {"label", label}};
}

}  // namespace

Json maze_view(const DrawnCase& drawn) {
  const Maze maze = maze_in(drawn.text);
  Json view{{"width", maze.cols() * kCellPixels + kBorderPixels},
            {"height", maze.rows() * kCellPixels + kBorderPixels},
            {"line", one_line(maze)},
            {"place", drawn.count > 1 ? fmt::format("{} of {}", with_commas(drawn.number),
                                                    with_commas(drawn.count))
                                      : ""},
            {"steps", maze.steps()},
            {"has_walk", !drawn.path.empty()},
            {"expected", yes_or_no(!drawn.path.empty())},
            {"why_not", drawn.why_not},
            {"given", drawn.given}};
  for (int index = 0; index < maze.cells(); ++index) {
    const Cell cell = cell_at(maze, index);
    view["cells"].push_back(maze.is_wall(cell) ? cell_view(cell, "wall", "X")
                                               : cell_view(cell, "floor", ""));
  }
  int step = 0;
  for (const Cell cell : drawn.path) {
    view["walk"].push_back(cell_view(cell, "step", std::to_string(step)));
    if (step > 0 && step < maze.steps()) view["markers"].push_back(view["walk"].back());
    ++step;
  }
  view["markers"].push_back(cell_view(maze.start(), "end", "S"));
  view["markers"].push_back(cell_view(maze.door(), "end", "D"));
  return view;
}

}  // namespace tempter
