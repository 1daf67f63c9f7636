#include "fuzz/generate/cost.h"

#include "oracle/geometry.h"

namespace tempter {
namespace {

constexpr int kEasyNodes = 1000;
/// Fewer open cells than this never have that many walks.
constexpr int kAlwaysEasyCells = 13;

/// Walks the whole tree, through the door too, until `nodes_left` runs out.
void count_walks(const Maze& maze, Cell cell, int steps_left, std::uint64_t free, int& nodes_left) {
  if (distance(cell, maze.door()) > steps_left || --nodes_left < 0) return;
  for (const Cell next : neighbours(cell)) {
    if (!contains(maze, next) || (free & Maze::bit(next)) == 0) continue;
    count_walks(maze, next, steps_left - 1, free & ~Maze::bit(next), nodes_left);
  }
}

}  // namespace

bool is_easy(const Maze& maze) {
  if (maze.open_cells() <= kAlwaysEasyCells) return true;
  int nodes_left = kEasyNodes;
  count_walks(maze, maze.start(), maze.steps(), floor_cells(maze) | Maze::bit(maze.door()),
              nodes_left);
  return nodes_left >= 0;
}

}  // namespace tempter
