#pragma once

#include <span>
#include <string>

#include "solvers/maze.h"

namespace tempter {

/// An inline SVG, styled by the page. Shapes and letters carry the meaning, and colour only helps.
/// `path` is empty if the maze has none.
std::string maze_svg(const Maze& maze, std::span<const Cell> path);

}  // namespace tempter
