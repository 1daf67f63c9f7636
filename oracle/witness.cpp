#include "oracle/witness.h"

#include "oracle/geometry.h"

namespace tempter {

std::optional<std::string_view> flaw_in_witness(const Maze& maze, const Path& path) {
  if (path.size() != maze.steps() + 1) return "does not take exactly T steps";
  if (path[0] != maze.start()) return "does not begin at the start";
  if (path[maze.steps()] != maze.door()) return "does not end at the door";
  std::uint64_t entered = 0;
  for (int step = 0; step < path.size(); ++step) {
    const Cell cell = path[step];
    if (!contains(maze, cell)) return "leaves the grid";
    if (maze.is_wall(cell)) return "enters a wall";
    if ((entered & Maze::bit(cell)) != 0) return "enters a cell twice";
    if (step > 0 && distance(cell, path[step - 1]) != 1) return "jumps";
    entered |= Maze::bit(cell);
  }
  return std::nullopt;
}

}  // namespace tempter
