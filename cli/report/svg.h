#pragma once

#include <optional>
#include <string>

#include "solvers/maze.h"

namespace tempter {

/// An inline SVG, styled by the page. Shapes and letters carry the meaning, and colour only helps.
std::string maze_svg(const Maze& maze, const std::optional<Path>& path);

}  // namespace tempter
