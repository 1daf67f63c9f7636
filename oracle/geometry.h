// Grid helpers for the oracle and the generators. No solver may use them.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "solvers/maze.h"

namespace tempter {

inline int distance(Cell from, Cell to) {
  return std::abs(from.row - to.row) + std::abs(from.col - to.col);
}
inline bool contains(const Maze& maze, Cell cell) {
  return cell.row >= 0 && cell.row < maze.rows() && cell.col >= 0 && cell.col < maze.cols();
}
/// Some may lie outside the grid.
inline std::array<Cell, 4> neighbours(Cell cell) {
  return {{{cell.row + 1, cell.col},
           {cell.row - 1, cell.col},
           {cell.row, cell.col + 1},
           {cell.row, cell.col - 1}}};
}
/// The cell at `index` in reading order.
inline Cell cell_at(const Maze& maze, int index) {
  return {index / maze.cols(), index % maze.cols()};
}
inline bool has_right_parity(const Maze& maze) {
  return (maze.steps() + distance(maze.start(), maze.door())) % 2 == 0;
}

// Sets of cells, laid out as Maze::walls.
std::uint64_t all_cells(const Maze& maze);
/// The cells that are neither wall, start nor door.
std::uint64_t floor_cells(const Maze& maze);
std::uint64_t cells_of(const Path& path);
/// The first of `cells` in reading order.
inline Cell first_of(std::uint64_t cells) {
  const int index = std::countr_zero(cells);
  return {index / limits::kMaxSide, index % limits::kMaxSide};
}

/// Whether `maze` keeps to the statement's limits, with `max_side` in place of its longest side.
bool is_within(const Maze& maze, int max_side);
bool all_within(const Cases& cases, int max_side);
inline bool is_legal(const Maze& maze) { return is_within(maze, limits::kMaxLegalSide); }

inline constexpr int kSymmetries = 8;
/// Symmetry 0 is the identity. Bit 0 flips the rows, bit 1 the columns, and bit 2 then transposes.
Cell transformed(Cell cell, int rows, int cols, int symmetry);
Maze transformed(const Maze& maze, int symmetry);

/// An end that stood in the row moves to the next one. Nothing if S and D would meet.
std::optional<Maze> without_row(const Maze& maze, int row);
/// Inserts an open row above `row`.
Maze with_row(const Maze& maze, int row);
inline Maze transposed(const Maze& maze) { return transformed(maze, 4); }

}  // namespace tempter
