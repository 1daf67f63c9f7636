// What the paths of a grid without walls can do. docs/proofs.md says why that decides all mazes.
#pragma once

#include <vector>

#include "oracle/prove/evaluate.h"
#include "oracle/small_mazes.h"

namespace tempter {

/// The grid of `size` without walls, with every choice of S and D.
Cases open_grids(const MazesOfSize& size);

/// The size, T, S, D and wall count of `maze`, with the search standing on S.
Box box_of(const Maze& maze);

/// Where the winning paths of one size stand at each step. It walks every path to find out.
class WinningStates {
 public:
  WinningStates(const MazesOfSize& size, int jobs);

  /// The cells on which some path that answers the open maze `grid` stands after `step` steps.
  /// `step` is below T, and T below the number of cells.
  std::uint64_t cells_at(const Maze& grid, int step) const;

 private:
  /// The doors of the paths from one start, by step, cell and T.
  using Doors = std::vector<std::uint64_t>;

  std::size_t slot(int step, Cell cell, int steps) const;
  Doors walk_from(Cell start, Cell first_move) const;
  void add_images(const Doors& doors, Cell start);

  Maze frame_;
  std::vector<int> symmetries_;
  std::vector<Doors> by_start_;
};

}  // namespace tempter
