#pragma once

#include <optional>
#include <string_view>

#include "solvers/maze.h"

namespace tempter {

/// Why `path` does not answer `maze` with YES, or nothing if it does. Every YES rests on this
/// function, which knows no solver.
std::optional<std::string_view> flaw_in_witness(const Maze& maze, const Path& path);

}  // namespace tempter
