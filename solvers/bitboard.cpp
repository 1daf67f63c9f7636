// The fast search. A set of cells is one word, so each cut treats the whole grid at once.
//
// It first tries to build a path by widening, and otherwise searches. Before every move the free
// cells are narrowed to those that the rest of the path could use (near enough to the door, and no
// dead end) and counted by colour. Moves with the fewest exits go first, which keeps the free cells
// in one piece.
#include <cstdlib>

#include "solvers/bitboard_widening.h"
#include "solvers/registry.h"

namespace tempter {
namespace {

using namespace bitboard;

constexpr Board kDarkSquares = 0xAA55AA55AA55AA55;
/// Looking for pockets costs a flood for each cell, which pays only where the search is huge.
constexpr int kLargeRegion = limits::kMaxLegalCells;

/// The cells that touch at least two of `cells`.
constexpr Board touching_two(Board cells) {
  const Board up = north(cells);
  const Board down = south(cells);
  const Board left = west(cells);
  const Board right = east(cells);
  return (up & down) | (left & right) | ((up | down) & (left | right));
}

constexpr Board colour_of(Board cell) {
  return (cell & kDarkSquares) != 0 ? kDarkSquares : ~kDarkSquares;
}

Board whole_grid(const Maze& maze) {
  const Board columns = kFirstColumn * ((Board{1} << maze.cols()) - 1);
  return columns >> (8 * (8 - maze.rows()));
}

Cell cell_of(Board cell) { return cell_at_bit(std::countr_zero(cell)); }

/// The cells of `free` within `distance` steps of `source`.
Board flood(Board source, Board free, int distance) {
  Board reached = source;
  for (; distance > 0; --distance) {
    const Board grown = reached | (around(reached) & free);
    if (grown == reached) break;
    reached = grown;
  }
  return reached;
}

/// A path enters and leaves every cell but its ends, so such a cell needs two neighbours.
Board peel_dead_ends(Board free, Board head, Board door) {
  for (;;) {
    const Board kept = free & (touching_two(free | head) | door);
    if (kept == free) return free;
    free = kept;
  }
}

/// A path cannot come back out through the cell by which it went in. So a cell is of no use if one
/// other cell cuts it off from both the head and the door.
Board drop_pockets(Board free, Board head, Board door) {
  for (Board gates = free & ~door; gates != 0; gates &= gates - 1) {
    const Board gate = lowest(gates);
    free &= flood(head | door, free & ~gate, limits::kMaxCells) | gate;
  }
  return free;
}

/// Steps alternate colours, beginning with the one that `head` is not on.
bool has_enough_of_each_colour(Board free, Board head, int steps) {
  const Board same = colour_of(head);
  return std::popcount(free & ~same) >= (steps + 1) / 2 && std::popcount(free & same) >= steps / 2;
}

int off_centre(const Maze& maze, Cell cell) {
  return std::abs(2 * cell.row + 1 - maze.rows()) + std::abs(2 * cell.col + 1 - maze.cols());
}

class Bitboard final : public Solver {
 public:
  Answer solve(const Maze& maze, WorkBudget& budget, Path& path) override {
    const Board start = Maze::bit(maze.start());
    const Board door = Maze::bit(maze.door());
    const int steps = maze.steps();
    const bool same_colour = (colour_of(start) & door) != 0;
    if (same_colour != (steps % 2 == 0)) return Answer::No;
    const Board open = whole_grid(maze) & ~maze.walls();
    if (steps == 0 || !has_enough_of_each_colour(open & ~start, start, steps)) return Answer::No;
    if (!budget.spend()) return Answer::Unknown;

    path.clear();
    path.push(maze.start());
    if (find_by_widening(start, door, open & ~start, steps, path)) return Answer::Yes;

    // From the end nearer the rim there are fewer ways to go wrong early, when that costs most.
    const bool backwards = off_centre(maze, maze.door()) > off_centre(maze, maze.start());
    const Board head = backwards ? door : start;
    door_ = backwards ? start : door;
    // What lies behind the door is of no use: the walk ends on entering it.
    const Board free = (flood(head, open & ~door_, steps) & ~head) | door_;
    Path found;
    found.push(cell_of(head));
    if (!(backwards && find_by_widening(head, door_, free, steps, found)) &&
        !search(head, free, steps, budget, found)) {
      return budget.exhausted() ? Answer::Unknown : Answer::No;
    }
    for (int step = 1; step <= steps; ++step) path.push(found[backwards ? steps - step : step]);
    return Answer::Yes;
  }

 private:
  bool search(Board head, Board free, int steps, WorkBudget& budget, Path& path) const {
    if (steps == 1) {
      if ((around(head) & door_) == 0) return false;
      path.push(cell_of(door_));
      return true;
    }
    if (!budget.spend()) return false;
    free = peel_dead_ends(flood(door_, free, steps - 1), head, door_);
    if (std::popcount(free) > kLargeRegion) free = drop_pockets(free, head, door_);
    if (!has_enough_of_each_colour(free, head, steps)) return false;

    const Board moves = around(head) & free & ~door_;
    const Board roomy = moves & touching_two(free);
    for (Board group : {moves & ~roomy, roomy}) {
      for (; group != 0; group &= group - 1) {
        const Board next = lowest(group);
        path.push(cell_of(next));
        if (search(next, free & ~next, steps - 1, budget, path)) return true;
        path.pop();
      }
    }
    return false;
  }

  Board door_ = 0;
};

}  // namespace

std::unique_ptr<Solver> make_bitboard() { return std::make_unique<Bitboard>(); }

}  // namespace tempter
