#include "fuzz/generate/cost.h"

#include <algorithm>

#include "oracle/geometry.h"
#include "solvers/solver.h"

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

using MoveOrder = std::array<int, 4>;

bool search_in_order(const Maze& maze, const MoveOrder& order, Cell cell, int steps_left,
                     std::uint64_t free, WorkBudget& budget) {
  if (distance(cell, maze.door()) > steps_left || !budget.spend()) return false;
  return steps_left == 0 || std::ranges::any_of(order, [&](int move) {
           const Cell next = neighbours(cell)[move];
           return contains(maze, next) && (free & Maze::bit(next)) != 0 &&
                  search_in_order(maze, order, next, steps_left - 1, free & ~Maze::bit(next),
                                  budget);
         });
}

}  // namespace

bool is_easy(const Maze& maze) {
  if (maze.open_cells() <= kAlwaysEasyCells) return true;
  int nodes_left = kEasyNodes;
  count_walks(maze, maze.start(), maze.steps(), floor_cells(maze) | Maze::bit(maze.door()),
              nodes_left);
  return nodes_left >= 0;
}

std::uint64_t search_cost(const Maze& maze, std::uint64_t most) {
  if (!has_right_parity(maze) || maze.steps() >= maze.open_cells()) return 1;
  std::uint64_t worst = 0;
  MoveOrder order{0, 1, 2, 3};
  for (bool more = true; more; more = std::ranges::next_permutation(order).found) {
    WorkBudget budget(most);
    const bool found = search_in_order(maze, order, maze.start(), maze.steps(),
                                       floor_cells(maze) | Maze::bit(maze.door()), budget);
    worst = std::max(worst, budget.spent());
    if (!found) break;  // it walked the whole tree, which no order changes
  }
  return std::min(worst, most);
}

}  // namespace tempter
