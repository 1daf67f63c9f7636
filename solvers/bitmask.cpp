// DP over (visited set, last cell). Open cells are numbered, and `ends_[set]` holds the cells at
// which a walk from the start over exactly `set` can stand. Only sets that occur are visited, in
// order of size, so the cost follows the maze and not 2^cells.
#include <vector>

#include "solvers/registry.h"

namespace tempter {
namespace {

class Bitmask final : public Solver {
 public:
  Answer solve(const Maze& maze, WorkBudget& budget, Path& path) override {
    if (!fill_table(maze, maze.steps(), budget)) return Answer::Unknown;
    for (const Set visited : sets_) {
      if ((visited & door_) != 0 && std::popcount(visited) == maze.steps() + 1) {
        trace_back(visited, std::countr_zero(door_), path);
        return Answer::Yes;
      }
    }
    return Answer::No;
  }

  std::optional<LengthSet> all_lengths(const Maze& maze, WorkBudget& budget) override {
    if (!fill_table(maze, kMaxOpenCells, budget)) return std::nullopt;
    LengthSet lengths = 0;
    for (const Set visited : sets_) {
      if ((visited & door_) != 0) lengths |= LengthSet{1} << (std::popcount(visited) - 1);
    }
    return lengths;
  }

 private:
  using Set = std::uint32_t;
  static constexpr int kMaxOpenCells = 20;  // a table of 4 MB

  void number_cells(const Maze& maze) {
    std::array<int, limits::kMaxSide> above{};
    above.fill(-1);
    int count = 0;
    for (int row = 0; row < maze.rows(); ++row) {
      int left = -1;
      for (int col = 0; col < maze.cols(); ++col) {
        const Cell cell{row, col};
        const int number = maze.is_wall(cell) ? -1 : count++;
        if (number >= 0) {
          cells_[number] = cell;
          neighbours_[number] = 0;
          link(number, left);
          link(number, above[col]);
          if (cell == maze.start()) start_ = Set{1} << number;
          if (cell == maze.door()) door_ = Set{1} << number;
        }
        left = above[col] = number;
      }
    }
  }

  void link(int number, int other) {
    if (other < 0) return;
    neighbours_[number] |= Set{1} << other;
    neighbours_[other] |= Set{1} << number;
  }

  bool fill_table(const Maze& maze, int max_steps, WorkBudget& budget) {
    if (maze.open_cells() > kMaxOpenCells) return false;
    for (const Set visited : sets_) ends_[visited] = 0;
    const std::size_t table_size = std::size_t{1} << maze.open_cells();
    if (ends_.size() < table_size) ends_.resize(table_size);
    number_cells(maze);

    sets_.assign(1, start_);
    ends_[start_] = start_;
    for (std::size_t index = 0; index < sets_.size(); ++index) {
      const Set visited = sets_[index];
      if (std::popcount(visited) > max_steps) break;
      if (!budget.spend()) return false;
      // Walks stop at the door, so a set that holds the door always ends there.
      if ((visited & door_) == 0) extend(visited);
    }
    return true;
  }

  void extend(Set visited) {
    Set reachable = 0;
    for (Set ends = ends_[visited]; ends != 0; ends &= ends - 1) {
      reachable |= neighbours_[std::countr_zero(ends)];
    }
    for (reachable &= ~visited; reachable != 0; reachable &= reachable - 1) {
      const Set next = Set{1} << std::countr_zero(reachable);
      if (ends_[visited | next] == 0) sets_.push_back(visited | next);
      ends_[visited | next] |= next;
    }
  }

  void trace_back(Set visited, int last, Path& path) const {
    const Set before = visited & ~(Set{1} << last);
    if (before == 0) {
      path.clear();
    } else {
      trace_back(before, std::countr_zero(ends_[before] & neighbours_[last]), path);
    }
    path.push(cells_[last]);
  }

  std::array<Cell, kMaxOpenCells> cells_{};
  std::array<Set, kMaxOpenCells> neighbours_{};
  Set start_ = 0;
  Set door_ = 0;
  std::vector<Set> ends_;
  std::vector<Set> sets_;  // the entries of ends_ that are in use, smallest sets first
};

}  // namespace

std::unique_ptr<Solver> make_bitmask() { return std::make_unique<Bitmask>(); }

}  // namespace tempter
