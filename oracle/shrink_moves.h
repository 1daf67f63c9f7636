#pragma once

#include <tuple>

#include "solvers/maze.h"

namespace tempter {

/// The order in which the shrinker minimises one maze.
inline std::tuple<int, int, int> size_of(const Maze& maze) {
  return {maze.cells(), maze.steps(), maze.wall_count()};
}

/// Mazes that are like `maze` and smaller, smallest first, and legal if it is. Most moves are
/// compound, such as cropping and lowering T together, since one edit alone usually flips parity.
Cases smaller_mazes(const Maze& maze);

/// Every case that matters of up to `max_cells` cells, smallest first, and smaller than `bound` if
/// that is given.
Cases tiny_mazes(int max_cells, const Maze* bound);

/// The largest grid, open and walled: they leave most behind in a program's variables.
Cases extreme_mazes();

}  // namespace tempter
