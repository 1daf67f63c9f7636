// Mazes as text.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "solvers/maze.h"

namespace tempter {

/// The grid, with each cell of `path` numbered by its step.
std::string drawn_path(const Maze& maze, const Path& path);

/// The case, its path if it has one, and `remarks`, side by side.
std::string drawn_case(const Maze& maze, const std::optional<Path>& path,
                       const std::vector<std::string>& remarks);

/// The text of a case, with a blank for its first line break and a slash for the others.
std::string on_one_line(std::string text);

/// Cases on a line each. A long sequence is cut down to its ends.
std::string listed_input(std::span<const std::string> cases);
std::string listed_cases(std::span<const Maze> cases);

}  // namespace tempter
