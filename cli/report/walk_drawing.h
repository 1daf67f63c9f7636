#pragma once

#include <span>
#include <string>

#include "solvers/maze.h"

namespace tempter {

/// The grid, with each cell of a program's walk numbered by its step. A cell that is entered twice
/// has both steps, as in "S,2", and the grid is widened where the walk leaves it.
std::string drawn_walk(const Maze& maze, std::span<const Cell> walk);

}  // namespace tempter
