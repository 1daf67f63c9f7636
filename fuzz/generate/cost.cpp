#include "fuzz/generate/cost.h"

#include <algorithm>

#include "oracle/geometry.h"
#include "solvers/solver.h"

namespace tempter {
namespace {

constexpr int kEasyNodes = 1000;
/// Fewer open cells than this never have that many walks.
constexpr int kAlwaysEasyCells = 13;

/// The cells beside any of `cells`, which are laid out as Maze::walls.
constexpr std::uint64_t beside(std::uint64_t cells) {
  static_assert(limits::kMaxSide == 8);
  constexpr std::uint64_t kFirstColumn = 0x0101010101010101;
  return cells << 8 | cells >> 8 | (cells << 1 & ~kFirstColumn) | (cells & ~kFirstColumn) >> 1;
}

/// By k, the cells that are at most k steps from the door.
using Surroundings = std::array<std::uint64_t, std::size_t{2} * limits::kMaxSide>;

/// Walks the whole tree from each of `cells`, through the door too, until `nodes_left` runs out.
void count_walks(const Surroundings& near, std::uint64_t cells, int steps_left, std::uint64_t free,
                 int& nodes_left) {
  cells &= near[std::min<std::size_t>(steps_left, near.size() - 1)];
  for (; cells != 0 && --nodes_left >= 0; cells &= cells - 1) {
    const std::uint64_t cell = cells & -cells;
    const std::uint64_t next = beside(cell) & free;
    if (steps_left > 0 && next != 0)
      count_walks(near, next, steps_left - 1, free & ~cell, nodes_left);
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
  Surroundings near{Maze::bit(maze.door())};
  for (std::size_t steps = 1; steps < near.size(); ++steps) {
    near[steps] = near[steps - 1] | beside(near[steps - 1]);
  }
  int nodes_left = kEasyNodes;
  count_walks(near, Maze::bit(maze.start()), maze.steps(),
              floor_cells(maze) | Maze::bit(maze.door()), nodes_left);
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
