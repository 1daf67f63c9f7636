#pragma once

#include "solvers/maze.h"

namespace tempter {

/// True if a depth-first search finishes `maze` in microseconds, in whatever order it tries the
/// moves and even if the distance cut is its only one.
bool is_easy(const Maze& maze);

/// The nodes that the classic search needs with its moves in the worst order, or `most` if that is
/// less. A program takes about 10 ns a node.
std::uint64_t search_cost(const Maze& maze, std::uint64_t most);

}  // namespace tempter
