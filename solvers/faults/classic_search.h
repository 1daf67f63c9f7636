// The search that every catalogued fault is built on. It is correct as it stands, and is cut into
// small virtual steps so that a fault overrides only the one that it gets wrong.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solvers/solver.h"

namespace tempter {

/// Whether a memory error or an endless loop really happens, or is reported as an Answer. Real ones
/// are for the sanitized fuzz targets, which run in a process of their own.
enum class Hazards : std::uint8_t { Modelled, Real };

/// An instance lasts across the cases of one input, as a program's globals do.
class ClassicSearch {
 public:
  virtual ~ClassicSearch() = default;

  Answer answer(const Maze& maze, WorkBudget& budget, Hazards hazards = Hazards::Modelled);

 protected:
  static constexpr std::array<Cell, 4> kMoves{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  static constexpr int kUnreachable = -1;

  virtual void read(const Maze& maze);
  virtual bool decide();
  /// True to answer NO without searching.
  virtual bool refuses() { return open_cells() <= steps; }
  /// True to give up the branch that stands on `cell` after `step` steps.
  virtual bool abandons(Cell cell, int step);
  virtual int distance_to_door(Cell cell);
  virtual bool inside(Cell cell);
  virtual bool can_enter(Cell cell) { return inside(cell) && (at(cell) == '.' || at(cell) == 'D'); }
  virtual Cell neighbour(Cell cell, Cell move) {
    return {cell.row + move.row, cell.col + move.col};
  }
  virtual void mark(Cell cell) { at(cell) = 'X'; }
  virtual void unmark(Cell cell, char before) { at(cell) = before; }
  /// Called on entering the door. True if the walk stops there.
  virtual bool reach_door(int step);

  void search(Cell cell, int step);
  /// Reads the cells as one stream, wrapping it into rows of `row_length`.
  void read_cells(const Maze& maze, int row_length);
  int open_cells() const { return rows * cols - walls; }
  int shortest_distance(Cell to);

  /// The array has a margin, so that a step off the grid is wrong but is no memory error.
  char& at(Cell cell) { return grid_[cell.row + 1][cell.col + 1]; }
  /// Indexes a heap block as C would, with no check when hazards are real.
  char& unchecked(std::vector<char>& block, int index);
  void loop_forever();

  int rows = 0;
  int cols = 0;
  int steps = 0;
  int walls = 0;
  Cell start;
  Cell door;
  bool found = false;

 private:
  std::array<std::array<char, limits::kMaxSide + 2>, limits::kMaxSide + 2> grid_{};
  WorkBudget* budget_ = nullptr;
  Hazards hazards_ = Hazards::Modelled;
  std::optional<Answer> stopped_;
  char stray_byte_ = 0;
};

}  // namespace tempter
