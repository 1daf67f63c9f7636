#include "fuzz/generate/shapes.h"

#include <algorithm>

#include "oracle/geometry.h"

namespace tempter {
namespace {

bool fits(Size size, Cell cell) {
  return cell.row >= 0 && cell.row < size.rows && cell.col >= 0 && cell.col < size.cols;
}

Cell random_cell(Random& random, Size size) {
  return {random.below(size.rows), random.below(size.cols)};
}

/// Stirs a serpentine with "backbites": join an end to a neighbour, and break the loop that forms.
Walk walk_over_every_cell(Random& random, Size size) {
  Walk walk(size.cells());
  for (int index = 0; index < size.cells(); ++index) {
    const int row = index / size.cols;
    const int col = index % size.cols;
    walk[index] = {row, row % 2 == 0 ? col : size.cols - 1 - col};
  }
  for (int bite = 0; bite < 2 * size.cells(); ++bite) {
    if (random.percent(30)) std::ranges::reverse(walk);
    const Cell bitten = neighbours(walk.back())[random.below(4)];
    if (fits(size, bitten)) std::reverse(std::ranges::find(walk, bitten) + 1, walk.end());
  }
  return walk;
}

/// Wanders until it has `steps` steps or is stuck. `shy` keeps it from touching itself.
Walk wander(Random& random, Size size, int steps, bool shy) {
  Walk walk{random_cell(random, size)};
  std::uint64_t barred = Maze::bit(walk[0]);
  while (std::ssize(walk) <= steps) {
    std::array<Cell, 4> choices;
    int count = 0;
    for (const Cell next : neighbours(walk.back())) {
      if (!fits(size, next) || (barred & Maze::bit(next)) != 0) continue;
      choices[count++] = next;
      if (shy) barred |= Maze::bit(next);
    }
    if (count == 0) break;
    walk.push_back(choices[random.below(count)]);
    barred |= Maze::bit(walk.back());
  }
  return walk;
}

}  // namespace

Size random_size(Random& random, int max_side) {
  const auto side = [&] {
    const int first = random.between(limits::kMinLegalSide, max_side);
    return std::max(first, random.between(limits::kMinLegalSide, max_side));
  };
  if (random.percent(15)) return {max_side, max_side};
  return {side(), side()};
}

Maze open_maze(Random& random, Size size) {
  const Cell start = random_cell(random, size);
  Cell door = start;
  while (door == start) door = random_cell(random, size);
  return {size.rows, size.cols, 1, start, door};
}

std::uint64_t random_subset(Random& random, std::uint64_t cells, int count) {
  std::uint64_t chosen = 0;
  for (int left = std::popcount(cells); left > 0 && count > 0; --left, cells &= cells - 1) {
    if (random.below(left) >= count) continue;
    chosen |= cells & ~(cells - 1);
    --count;
  }
  return chosen;
}

Walk random_walk(Random& random, Size size, int steps) {
  Walk loose = wander(random, size, steps, false);
  if (std::ssize(loose) > steps) return loose;
  const Walk whole = walk_over_every_cell(random, size);
  const auto first = whole.begin() + random.below(size.cells() - steps);
  return {first, first + steps + 1};
}

Walk corridor_walk(Random& random, Size size) {
  Walk longest;
  for (int tries = random.one_of({1, 4, 32}); tries > 0; --tries) {
    Walk walk = wander(random, size, size.cells(), true);
    if (walk.size() > longest.size()) longest = std::move(walk);
  }
  return longest;
}

Maze maze_around(Random& random, Size size, const Walk& walk, int walls) {
  const Maze open(size.rows, size.cols, static_cast<int>(walk.size()) - 1, walk.front(),
                  walk.back());
  std::uint64_t beside = all_cells(open);
  for (const Cell cell : walk) beside &= ~Maze::bit(cell);
  return open.with_walls(random_subset(random, beside, walls));
}

Maze scattered_maze(Random& random, Size size, int wall_percent) {
  const Maze open = open_maze(random, size);
  std::uint64_t walls = 0;
  for (int index = 0; index < size.cells(); ++index) {
    if (random.percent(wall_percent)) walls |= Maze::bit(cell_at(open, index));
  }
  return open.with_walls(walls);
}

}  // namespace tempter
