#pragma once

#include <cstdint>
#include <optional>

#include "solvers/maze.h"

namespace tempter {

enum class PathFlaw : std::uint8_t {
  WrongLength,
  WrongStart,
  WrongEnd,
  LeavesGrid,
  EntersWall,
  RepeatsCell,
  Jumps,
};

/// Why `path` does not answer `maze` with YES, or nothing if it does. Every YES rests on this
/// function, which knows no solver.
std::optional<PathFlaw> flaw_in_witness(const Maze& maze, const Path& path);

}  // namespace tempter
