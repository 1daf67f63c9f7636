// Tries every walk. Its worth is that it is too simple to be wrong, so it stays untuned.
#include "solvers/registry.h"

namespace tempter {
namespace {

class Naive final : public Solver {
 public:
  Answer solve(const Maze& maze, WorkBudget& budget, Path& path) override {
    path.clear();
    Walk walk{maze, budget, path, maze.steps()};
    if (walk.visit(maze.start())) return Answer::Yes;
    return budget.exhausted() ? Answer::Unknown : Answer::No;
  }

  std::optional<LengthSet> all_lengths(const Maze& maze, WorkBudget& budget) override {
    // No path is this long, so the walk meets the door in every way there is.
    Path path;
    Walk walk{maze, budget, path, limits::kMaxCells};
    walk.visit(maze.start());
    if (budget.exhausted()) return std::nullopt;
    return walk.arrivals;
  }

 private:
  struct Walk {
    const Maze& maze;
    WorkBudget& budget;
    Path& path;
    int depth;
    LengthSet arrivals = 0;
    bool visited[limits::kMaxSide][limits::kMaxSide] = {};

    bool enter(int row, int col) {
      if (row < 0 || row >= maze.rows() || col < 0 || col >= maze.cols()) return false;
      return !maze.is_wall({row, col}) && !visited[row][col] && visit({row, col});
    }

    bool visit(Cell cell) {
      if (!budget.spend()) return false;
      const int steps = path.size();
      path.push(cell);
      if (cell == maze.door()) {
        arrivals |= LengthSet{1} << steps;
        if (steps == depth) return true;
      } else if (steps < depth) {
        visited[cell.row][cell.col] = true;
        if (enter(cell.row - 1, cell.col) || enter(cell.row + 1, cell.col) ||
            enter(cell.row, cell.col - 1) || enter(cell.row, cell.col + 1)) {
          return true;
        }
        visited[cell.row][cell.col] = false;
      }
      path.pop();
      return false;
    }
  };
};

}  // namespace

std::unique_ptr<Solver> make_naive() { return std::make_unique<Naive>(); }

}  // namespace tempter
