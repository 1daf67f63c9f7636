#include "oracle/geometry.h"

#include <algorithm>

namespace tempter {
namespace {

std::uint64_t rows_above(int row) {
  return row == limits::kMaxSide ? ~std::uint64_t{0} : Maze::bit({row, 0}) - 1;
}

}  // namespace

std::uint64_t all_cells(const Maze& maze) {
  const std::uint64_t first_row = (std::uint64_t{1} << maze.cols()) - 1;
  return first_row * 0x0101010101010101 & rows_above(maze.rows());
}

std::uint64_t floor_cells(const Maze& maze) {
  return all_cells(maze) & ~(maze.walls() | Maze::bit(maze.start()) | Maze::bit(maze.door()));
}

std::uint64_t cells_of(const Path& path) {
  std::uint64_t cells = 0;
  for (int index = 0; index < path.size(); ++index) cells |= Maze::bit(path[index]);
  return cells;
}

bool is_within(const Maze& maze, int max_side) {
  return std::min(maze.rows(), maze.cols()) >= limits::kMinLegalSide &&
         std::max(maze.rows(), maze.cols()) <= max_side && maze.steps() >= limits::kMinLegalSteps &&
         maze.steps() <= max_steps_for(max_side);
}

bool all_within(const Cases& cases, int max_side) {
  return std::ranges::all_of(cases, [&](const Maze& maze) { return is_within(maze, max_side); });
}

Cell transformed(Cell cell, int rows, int cols, int symmetry) {
  if ((symmetry & 1) != 0) cell.row = rows - 1 - cell.row;
  if ((symmetry & 2) != 0) cell.col = cols - 1 - cell.col;
  return (symmetry & 4) != 0 ? Cell{cell.col, cell.row} : cell;
}

Maze transformed(const Maze& maze, int symmetry) {
  const auto image = [&](Cell cell) {
    return transformed(cell, maze.rows(), maze.cols(), symmetry);
  };
  std::uint64_t walls = 0;
  for (std::uint64_t rest = maze.walls(); rest != 0; rest &= rest - 1) {
    walls |= Maze::bit(image(first_of(rest)));
  }
  const Cell size = transformed({maze.rows(), maze.cols()}, 0, 0, symmetry & 4);
  return {size.row, size.col, maze.steps(), image(maze.start()), image(maze.door()), walls};
}

std::optional<Maze> without_row(const Maze& maze, int row) {
  if (maze.rows() == 1) return std::nullopt;
  const auto moved = [&](Cell cell) {
    return Cell{std::min(cell.row - (cell.row > row ? 1 : 0), maze.rows() - 2), cell.col};
  };
  if (moved(maze.start()) == moved(maze.door())) return std::nullopt;
  const std::uint64_t walls = (maze.walls() & rows_above(row)) |
                              ((maze.walls() & ~rows_above(row + 1)) >> limits::kMaxSide);
  return Maze(maze.rows() - 1, maze.cols(), maze.steps(), moved(maze.start()), moved(maze.door()),
              walls);
}

Maze with_row(const Maze& maze, int row) {
  const auto moved = [&](Cell cell) {
    return Cell{cell.row + (cell.row >= row ? 1 : 0), cell.col};
  };
  const std::uint64_t walls =
      (maze.walls() & rows_above(row)) | ((maze.walls() & ~rows_above(row)) << limits::kMaxSide);
  return {maze.rows() + 1,     maze.cols(),        maze.steps(),
          moved(maze.start()), moved(maze.door()), walls};
}

}  // namespace tempter
