#include "oracle/witness.h"

#include "oracle/geometry.h"

namespace tempter {

std::optional<PathFlaw> flaw_in_witness(const Maze& maze, const Path& path) {
  if (path.size() != maze.steps() + 1) return PathFlaw::WrongLength;
  if (path[0] != maze.start()) return PathFlaw::WrongStart;
  if (path[maze.steps()] != maze.door()) return PathFlaw::WrongEnd;
  std::uint64_t entered = 0;
  for (int step = 0; step < path.size(); ++step) {
    const Cell cell = path[step];
    if (!contains(maze, cell)) return PathFlaw::LeavesGrid;
    if (maze.is_wall(cell)) return PathFlaw::EntersWall;
    if ((entered & Maze::bit(cell)) != 0) return PathFlaw::RepeatsCell;
    if (step > 0 && distance(cell, path[step - 1]) != 1) return PathFlaw::Jumps;
    entered |= Maze::bit(cell);
  }
  return std::nullopt;
}

}  // namespace tempter
