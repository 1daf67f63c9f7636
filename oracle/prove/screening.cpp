#include "oracle/prove/screening.h"

#include "oracle/geometry.h"

namespace tempter {
namespace {

Box box_of_any_state(const Maze& grid) {
  Box box = box_of(grid);
  box[kWall] = {0, grid.cells() - grid.steps() - 1};
  box[kX] = {0, grid.rows() - 1};
  box[kY] = {0, grid.cols() - 1};
  box[kStep] = {0, grid.steps()};
  return box;
}

bool is_false_in(const Rule& rule, const Box& box) { return evaluate(rule, box).value.is_zero(); }

bool may_cut(const Rule& rule, const Maze& grid, std::span<const std::uint64_t> cells_by_step) {
  const Box anywhere = box_of_any_state(grid);
  Box box = anywhere;
  box[kSx] = anywhere[kX];
  box[kSy] = anywhere[kY];
  if (is_false_in(rule, box)) return false;
  for (int step = 0; step <= last_tested_step(rule, grid.steps()); ++step) {
    box[kStep] = Interval::of(step);
    for (std::uint64_t cells = cells_by_step[step]; cells != 0; cells &= cells - 1) {
      box[kX] = Interval::of(first_of(cells).row);
      box[kY] = Interval::of(first_of(cells).col);
      if (!is_false_in(rule, box)) return true;
    }
  }
  return false;
}

}  // namespace

std::uint64_t doors_in_doubt(const Rule& rule, std::span<const WinningStates> grids, int steps) {
  using ByStep = std::array<std::uint64_t, limits::kMaxLegalCells>;
  std::vector<ByStep> by_door(limits::kMaxCells);
  for (const WinningStates& states : grids) {
    if (!states.has_path(steps)) continue;
    ByStep& cells = by_door[std::countr_zero(Maze::bit(states.grid().door()))];
    for (int step = 0; step <= steps; ++step) cells[step] |= states.cells_at(steps, step);
  }
  const Maze frame = grids[0].grid().with_steps(steps);
  std::uint64_t doors = 0;
  for (std::uint64_t rest = all_cells(frame); rest != 0; rest &= rest - 1) {
    const Cell door = first_of(rest);
    if (may_cut(rule, frame.with_ends({}, door), by_door[std::countr_zero(rest)]))
      doors |= Maze::bit(door);
  }
  return doors;
}

bool is_false_throughout(const Rule& rule, const Maze& grid) {
  return is_false_in(rule, box_of_any_state(grid));
}

}  // namespace tempter
