#include "fuzz/generate/mutator.h"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>

#include "base/switches.h"
#include "fuzz/generate/families.h"
#include "oracle/geometry.h"
#include "oracle/reference.h"

namespace tempter {

int Mutator::number_between(int least, int most) {
  if (!hints_.empty() && random_.percent(50)) {
    const int hint = random_.pick(hints_);
    if (hint >= least && hint <= most) return hint;
  }
  return random_.between(least, most);
}

Cell Mutator::any_cell(const Maze& maze, Cell near) {
  const int changed = random_.below(3);
  if (changed != 0) near.row = random_.below(maze.rows());
  if (changed != 1) near.col = random_.below(maze.cols());
  return near;
}

Maze Mutator::with_wall_count(const Maze& maze, int count) {
  const int more = count - maze.wall_count();
  const std::uint64_t candidates = more > 0 ? floor_cells(maze) : maze.walls();
  return maze.with_walls(maze.walls() ^ random_subset(random_, candidates, std::abs(more)));
}

/// At the edge, it leaves the coordinates of S and D alone where they still fit.
Maze Mutator::with_rows(Maze maze, int rows, bool at_edge) {
  while (maze.rows() < rows)
    maze = with_row(maze, at_edge ? maze.rows() : random_.below(maze.rows()));
  while (maze.rows() > rows) {
    const auto cropped = without_row(maze, at_edge ? maze.rows() - 1 : random_.below(maze.rows()));
    if (!cropped) break;
    maze = *cropped;
  }
  return maze;
}

Maze Mutator::resized(const Maze& maze) {
  const bool columns = random_.percent(50);
  const int rows = number_between(limits::kMinLegalSide, max_side_);
  const Maze result = with_rows(columns ? transposed(maze) : maze, rows, random_.percent(60));
  return with_wall_count(columns ? transposed(result) : result, maze.wall_count());
}

Maze Mutator::with_moved_end(const Maze& maze) {
  Cell start = maze.start();
  Cell door = maze.door();
  Cell& moved = random_.percent(50) ? start : door;
  moved = any_cell(maze, moved);
  if (start == door) return maze.with_ends(maze.door(), maze.start());
  return with_wall_count(maze.with_ends(start, door), maze.wall_count());
}

Maze Mutator::with_new_steps(const Maze& maze) {
  switch (random_.below(5)) {
    case 0:
      return maze.with_steps(maze.steps() + random_.one_of({-2, -1, 1, 2}));
    case 1:
      return maze.with_steps(maze.open_cells() - random_.below(3));
    case 2: {
      const LengthSet chosen = random_subset(random_, reference().lengths(maze), 1);
      return chosen == 0 ? maze : maze.with_steps(std::countr_zero(chosen));
    }
    default:
      return maze.with_steps(number_between(1, max_steps_for(max_side_)));
  }
}

/// Moves the walls off some path, which makes a YES and changes none of the maze's numbers.
Maze Mutator::replanted(const Maze& maze) {
  if (!reference().solve(maze.with_walls(0))) return maze;
  const std::uint64_t beside = all_cells(maze) & ~cells_of(reference().path());
  return maze.with_walls(random_subset(random_, beside, maze.wall_count()));
}

Maze Mutator::edited(const Maze& maze) {
  struct Row {
    std::string_view name;
    int weight;
    Maze (*edit)(Mutator&, const Maze&);
  };
  // clang-format off
  static constexpr auto kRows = std::to_array<Row>({
      {"resize", 2, [](Mutator& own, const Maze& old) { return own.resized(old); }},
      {"move an end", 3, [](Mutator& own, const Maze& old) { return own.with_moved_end(old); }},
      {"new time", 2, [](Mutator& own, const Maze& old) { return own.with_new_steps(old); }},
      {"wall count", 1, [](Mutator& own, const Maze& old) { return own.with_wall_count(old, own.number_between(0, old.cells() - 2)); }},
      {"toggle a wall", 1, [](Mutator& own, const Maze& old) { return old.with_walls(old.walls() ^ random_subset(own.random_, all_cells(old), 1)); }},
      {"move a wall", 1, [](Mutator& own, const Maze& old) { return own.with_wall_count(own.with_wall_count(old, old.wall_count() + 1), old.wall_count()); }},
      {"new walls", 1, [](Mutator& own, const Maze& old) { return own.with_wall_count(old.with_walls(0), old.wall_count()); }},
      {"plant a path", 1, [](Mutator& own, const Maze& old) { return own.replanted(old); }},
      {"turn or mirror", 1, [](Mutator& own, const Maze& old) { return transformed(old, own.random_.between(1, kSymmetries - 1)); }}});
  // clang-format on
  // What is left, and what stands in for a row that is off, is to swap the ends.
  int draw = random_.below(std::transform_reduce(kRows.begin(), kRows.end(), 1U, std::plus(),
                                                 std::mem_fn(&Row::weight)));
  const auto* row =
      std::ranges::find_if(kRows, [&](const Row& each) { return (draw -= each.weight) < 0; });
  if (row == kRows.end() || !Technique{"mutator", row->name}.is_on())
    return maze.with_ends(maze.door(), maze.start());
  Technique{"mutator", row->name}.propose();
  return row->edit(*this, maze);
}

Maze Mutator::mutate(const Maze& maze) {
  Maze result = maze;
  for (int edits = random_.one_of({1, 1, 1, 2, 3}); edits > 0 || result == maze; --edits) {
    result = edited(result);
    result = result.with_steps(std::clamp(result.steps(), 1, max_steps_for(max_side_)));
  }
  return result;
}

Cases Mutator::one_change_away(const Maze& maze) {
  Cases changed;
  const auto add = [&](const Maze& other) {
    changed.push_back(with_wall_count(other, maze.wall_count()));
  };
  for (int rows = limits::kMinLegalSide; rows <= max_side_; ++rows) {
    for (int cols = limits::kMinLegalSide; cols <= max_side_; ++cols) {
      add(transposed(with_rows(transposed(with_rows(maze, rows, true)), cols, true)));
    }
  }
  for (int steps = 1; steps <= max_steps_for(max_side_); ++steps) add(maze.with_steps(steps));
  for (int index = 0; index < maze.cells(); ++index) {
    const Cell cell = cell_at(maze, index);
    add(maze.with_ends(cell, cell == maze.door() ? maze.start() : maze.door()));
    add(maze.with_ends(cell == maze.start() ? maze.door() : maze.start(), cell));
    if (index + 2 <= maze.cells()) changed.push_back(with_wall_count(maze, index));
  }
  Cases all = changed;
  for (Maze other : changed) {
    if (other.steps() >= other.open_cells() || reference().solve(other)) continue;
    // A YES needs the right parity, so one more of the maze's numbers has to give.
    for (int tries = 0; tries < 8 && !has_right_parity(other); ++tries)
      other = with_moved_end(other);
    all.push_back(replanted(other));
  }
  random_.shuffle(all);
  return all;
}

Cases Mutator::within_limits(Cases cases) {
  std::erase_if(cases, [&](const Maze& maze) { return !is_within(maze, max_side_); });
  if (cases.empty()) append_mixed(random_, max_side_, cases);
  if (cases.size() > kMaxSequence) cases.resize(kMaxSequence);
  return cases;
}

Cases Mutator::mutate(Cases cases) {
  cases = within_limits(std::move(cases));
  const int index = random_.below(cases.size());
  const Maze chosen = cases[index];
  switch (random_.below(12)) {
    case 0:
      cases.erase(cases.begin() + index);
      break;
    case 1:
      cases.insert(cases.begin() + index + 1, mutate(chosen));
      break;
    case 2:
      append_mixed(random_, max_side_, cases);
      break;
    case 3:
      random_.shuffle(cases);
      cases.resize(random_.between(1, static_cast<int>(cases.size())));
      break;
    default:
      cases[index] = mutate(chosen);
  }
  return within_limits(std::move(cases));
}

Cases Mutator::cross(Cases first, const Cases& second) {
  first = within_limits(std::move(first));
  const Cases other = within_limits(second);
  const int cut = random_.below(first.size());
  const int other_cut = random_.below(other.size());
  Maze& maze = first[cut];
  switch (random_.below(3)) {
    case 0:
      maze = maze.with_walls(other[other_cut].walls() & all_cells(maze));
      break;
    case 1:
      maze = maze.with_steps(other[other_cut].steps());
      break;
    default:
      first.resize(cut + 1);
      first.insert(first.end(), other.begin() + other_cut, other.end());
  }
  return within_limits(std::move(first));
}

}  // namespace tempter
