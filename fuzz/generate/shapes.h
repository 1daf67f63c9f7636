// The parts from which the generators and the mutator build mazes.
#pragma once

#include <vector>

#include "base/random.h"
#include "solvers/maze.h"

namespace tempter {

struct Size {
  int rows = 0;
  int cols = 0;

  int cells() const { return rows * cols; }
};

using Walk = std::vector<Cell>;

/// Leans towards `max_side`, because large grids hold nearly all of the cases.
Size random_size(Random& random, int max_side);

/// No walls, T = 1, and S and D anywhere.
Maze open_maze(Random& random, Size size);

/// `count` of `cells`, or all of them if there are fewer.
std::uint64_t random_subset(Random& random, std::uint64_t cells, int count);

/// A self-avoiding walk of exactly `steps` steps, for any `steps` below the number of cells.
Walk random_walk(Random& random, Size size, int steps);

/// A walk that never touches itself, so that walled in it is the only way through.
Walk corridor_walk(Random& random, Size size);

/// A YES maze: S and D at the ends of `walk`, and up to `walls` walls beside it.
Maze maze_around(Random& random, Size size, const Walk& walk, int walls);

/// An open grid with each cell walled at the given chance.
Maze scattered_maze(Random& random, Size size, int wall_percent);

}  // namespace tempter
