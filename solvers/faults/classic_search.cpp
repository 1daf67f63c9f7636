#include "solvers/faults/classic_search.h"

#include <cstdlib>

namespace tempter {
namespace {

/// No self-avoiding walk comes near this depth, so a search that reaches it never returns.
constexpr int kRunawayDepth = 4 * limits::kMaxCells;

}  // namespace

Answer ClassicSearch::answer(const Maze& maze, WorkBudget& budget, Hazards hazards) {
  budget_ = &budget;
  hazards_ = hazards;
  stopped_.reset();
  read(maze);
  const bool says_yes = decide();
  return stopped_.value_or(answer_of(says_yes));
}

void ClassicSearch::read(const Maze& maze) {
  found = false;
  walls = 0;
  read_cells(maze, maze.cols());
}

void ClassicSearch::read_cells(const Maze& maze, int row_length) {
  rows = maze.cells() / row_length;
  cols = row_length;
  steps = maze.steps();
  walls += maze.wall_count();
  Cell target;
  for (int row = 0; row < maze.rows(); ++row) {
    for (int col = 0; col < maze.cols(); ++col) {
      at(target) = maze.is_wall({row, col}) ? 'X' : '.';
      if (maze.start() == Cell{row, col}) start = target;
      if (maze.door() == Cell{row, col}) door = target;
      target = target.col + 1 < cols ? Cell{target.row, target.col + 1} : Cell{target.row + 1, 0};
    }
  }
  at(start) = 'S';
  at(door) = 'D';
}

bool ClassicSearch::decide() {
  if (!refuses()) search(start, 0);
  return found;
}

bool ClassicSearch::abandons(Cell cell, int step) {
  const int spare = steps - step - distance_to_door(cell);
  return step >= steps || spare < 0 || spare % 2 != 0;
}

int ClassicSearch::distance_to_door(Cell cell) {
  return std::abs(door.row - cell.row) + std::abs(door.col - cell.col);
}

bool ClassicSearch::inside(Cell cell) {
  return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols;
}

bool ClassicSearch::reach_door(int step) {
  found = step == steps;
  return true;
}

void ClassicSearch::search(Cell cell, int step) {
  if (step < kRunawayDepth) {
    if (!budget_->spend()) stopped_ = Answer::Unknown;
  } else if (hazards_ == Hazards::Modelled) {
    stopped_ = Answer::Crashed;
  }
  if (found || stopped_) return;
  const char before = at(cell);
  if ((before == 'D' && reach_door(step)) || abandons(cell, step)) return;
  mark(cell);
  for (const Cell move : kMoves) {
    const Cell next = neighbour(cell, move);
    if (can_enter(next)) search(next, step + 1);
    if (found || stopped_) return;
  }
  unmark(cell, before);
}

int ClassicSearch::shortest_distance(Cell to) {
  std::array<std::pair<Cell, int>, limits::kMaxCells> queue{{{start, 0}}};
  std::uint64_t seen = Maze::bit(start);
  for (int head = 0, tail = 1; head < tail; ++head) {
    const auto [cell, distance] = queue[head];
    if (cell == to) return distance;
    for (const Cell move : kMoves) {
      const Cell next = neighbour(cell, move);
      if (!can_enter(next) || (seen & Maze::bit(next)) != 0) continue;
      seen |= Maze::bit(next);
      queue[tail++] = {next, distance + 1};
    }
  }
  return kUnreachable;
}

char& ClassicSearch::unchecked(std::vector<char>& block, int index) {
  if (hazards_ == Hazards::Real || (index >= 0 && index < std::ssize(block))) {
    return *(block.data() + index);
  }
  stopped_ = Answer::Crashed;
  return stray_byte_;
}

void ClassicSearch::loop_forever() {
  // Volatile, since the compiler may drop an endless loop that has no effect.
  const volatile bool spinning = hazards_ == Hazards::Real;
  while (spinning) {
  }
  stopped_ = Answer::Hung;
}

}  // namespace tempter
