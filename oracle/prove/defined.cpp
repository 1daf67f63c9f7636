#include "oracle/prove/defined.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/interrupt.h"
#include "oracle/geometry.h"
#include "oracle/prove/open_grid.h"
#include "oracle/reference.h"

namespace tempter {
namespace {

/// Splits `box` until each part is shown to be defined. Only T and the walls are wide in it.
void require_defined_in(const Rule& rule, Box box) {
  const std::optional<Undefined> undefined = evaluate(rule, box).undefined;
  if (!undefined) return;
  for (const RuleVariable variable : {kT, kWall}) {
    const auto [low, high] = box[variable];
    if (low == high || !rule.uses(variable)) continue;
    for (const Interval half :
         {Interval{low, (low + high) / 2}, Interval{(low + high) / 2 + 1, high}}) {
      box[variable] = half;
      require_defined_in(rule, box);
    }
    return;
  }
  rule.fail_at(undefined->node->offset,
               fmt::format("{} when {}", undefined->cause, describe_values(rule, box)));
}

/// `lengths` are the numbers of steps in which a walk can come to `cell`.
void require_defined_at(const Rule& rule, const Maze& grid, Cell cell, LengthSet lengths) {
  Box box = box_of(grid);
  box[kX] = Interval::of(cell.row);
  box[kY] = Interval::of(cell.col);
  const int open_besides_walk = cell == grid.door() ? 1 : 2;  // S, and D unless the walk is on it
  for (int step = 0; step + open_besides_walk <= grid.cells(); ++step) {
    if (!has_length(lengths, step)) continue;
    box[kStep] = Interval::of(step);
    box[kT] = {rule.before_door_test ? std::max(step, 1) : step + 1, limits::kMaxLegalSteps};
    box[kWall] = {0, grid.cells() - step - open_besides_walk};
    require_defined_in(rule, box);
  }
}

Box whole_box(const MazesOfSize& size) {
  Box box = box_of(size[0]);
  box[kT] = {1, limits::kMaxLegalSteps};
  box[kWall] = {0, size.cells() - 2};
  box[kStep] = {0, size.cells() - 1};
  box[kSx] = box[kDx] = box[kX] = {0, size.rows() - 1};
  box[kSy] = box[kDy] = box[kY] = {0, size.cols() - 1};
  return box;
}

}  // namespace

void require_defined(const Rule& rule, std::span<const MazesOfSize> sizes) {
  for (const MazesOfSize& size : sizes) {
    if (!evaluate(rule, whole_box(size)).undefined) continue;  // as for nearly every rule
    const Cases grids = open_grids(size);
    for (const Maze& grid : grids) require_defined_at(rule, grid, grid.start(), 1);
    if (!rule.applies_inside_search()) continue;
    for (const Maze& walked : grids) {
      throw_if_interrupted();
      const LengthSet lengths = reference().lengths(walked);
      for (const Maze& grid : grids) {
        if (grid.start() != walked.start()) continue;
        if (grid.door() == walked.door() && !rule.before_door_test) continue;
        require_defined_at(rule, grid, walked.door(), lengths);
      }
    }
  }
}

}  // namespace tempter
