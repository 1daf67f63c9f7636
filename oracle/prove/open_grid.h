// What the paths of a grid without walls can do. docs/proofs.md says why that decides all mazes.
#pragma once

#include <vector>

#include "oracle/prove/evaluate.h"
#include "oracle/prove/path_table.h"
#include "oracle/small_mazes.h"

namespace tempter {

/// The grid of `size` without walls, with every choice of S and D.
Cases open_grids(const MazesOfSize& size);

/// The size, T, S, D and wall count of `maze`, with the search standing on S.
Box box_of(const Maze& maze);
Box box_of(const Maze& maze, Cell cell, int step);

/// Where the winning paths of one open grid, with its S and D, stand at each step.
class WinningStates {
 public:
  /// `grid` has a legal size. Its T and its walls are ignored.
  explicit WinningStates(const Maze& grid);

  /// The cells on which some path of `steps` steps stands after `step` of them, from 0 to `steps`.
  std::uint64_t cells_at(int steps, int step) const;
  bool has_path(int steps) const { return cells_at(steps, 0) != 0; }
  const Maze& grid() const { return grid_; }

 private:
  Maze grid_;
  /// Takes `grid_` to the grid of `part_`.
  int symmetry_ = 0;
  const PathTablePart* part_ = nullptr;
  Cell stored_door_;
};

}  // namespace tempter
