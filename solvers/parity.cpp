// The solution that most people submit: depth-first search with three cuts.
#include <cstdlib>

#include "solvers/registry.h"

namespace tempter {
namespace {

/// A path of `steps` moves stands on `steps + 1` distinct cells, start and door included.
bool has_room_for_path(const Maze& maze) { return maze.open_cells() > maze.steps(); }

/// Steps beyond the straight distance are spent on detours, and a detour goes out and back.
bool can_arrive_on_time(Cell from, Cell door, int steps_left) {
  const int spare = steps_left - std::abs(door.row - from.row) - std::abs(door.col - from.col);
  return spare >= 0 && spare % 2 == 0;
}

class Parity final : public Solver {
 public:
  Answer solve(const Maze& maze, WorkBudget& budget, Path& path) override {
    if (!has_room_for_path(maze)) return Answer::No;
    path.clear();
    if (search(maze, maze.start(), maze.steps(), maze.walls(), budget, path)) return Answer::Yes;
    return budget.exhausted() ? Answer::Unknown : Answer::No;
  }

 private:
  static bool search(const Maze& maze, Cell here, int steps_left, std::uint64_t blocked,
                     WorkBudget& budget, Path& path) {
    if (!can_arrive_on_time(here, maze.door(), steps_left) || !budget.spend()) return false;
    path.push(here);
    if (here == maze.door()) {
      if (steps_left == 0) return true;
    } else {
      blocked |= Maze::bit(here);
      for (const Cell move : {Cell{0, 1}, Cell{1, 0}, Cell{0, -1}, Cell{-1, 0}}) {
        const Cell next{here.row + move.row, here.col + move.col};
        const bool inside =
            next.row >= 0 && next.row < maze.rows() && next.col >= 0 && next.col < maze.cols();
        if (inside && (blocked & Maze::bit(next)) == 0 &&
            search(maze, next, steps_left - 1, blocked, budget, path)) {
          return true;
        }
      }
    }
    path.pop();
    return false;
  }
};

}  // namespace

std::unique_ptr<Solver> make_parity() { return std::make_unique<Parity>(); }

}  // namespace tempter
