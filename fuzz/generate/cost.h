#pragma once

#include "solvers/maze.h"

namespace tempter {

/// True if a depth-first search finishes `maze` in microseconds, in whatever order it tries the
/// moves and even if the distance cut is its only one.
bool is_easy(const Maze& maze);

}  // namespace tempter
