#include "fuzz/generate/families.h"

#include <algorithm>

#include "base/errors.h"
#include "oracle/geometry.h"
#include "oracle/reference.h"

namespace tempter {
namespace {

Maze with_steps_from_1(const Maze& maze, int steps) { return maze.with_steps(std::max(steps, 1)); }

/// T at or next to the length of a planted path: next to it is where a NO is hard to see.
Maze nudged(Random& random, const Maze& maze) {
  return with_steps_from_1(maze, maze.steps() + random.one_of({0, 0, 0, 0, 0, 0, -2, -1, 1, 2}));
}

Maze planted_in(Random& random, Size size) {
  const int steps = random.between(1, size.cells() - 1);
  const int spare = size.cells() - steps - 1;
  const int walls = random.percent(20) ? spare : random.between(0, spare);
  const Walk walk = random_walk(random, size, steps);
  return nudged(random, maze_around(random, size, walk, walls));
}

Maze planted_path(Random& random, int max_side) {
  return planted_in(random, random_size(random, max_side));
}

Maze count_boundary(Random& random, int max_side) {
  const Size size = random_size(random, max_side);
  const int steps = random.between(1, size.cells() - 1);
  const Walk walk = random_walk(random, size, steps);
  const int spare = random.one_of({0, 0, 1});
  const Maze maze = maze_around(random, size, walk, size.cells() - steps - 1 - spare);
  if (random.percent(60)) return maze;
  return with_steps_from_1(maze, maze.open_cells() - random.below(3));
}

Maze near_hamiltonian(Random& random, int max_side) {
  const Size size = random_size(random, max_side);
  const int missed = std::min(random.one_of({0, 0, 1, 2, 3}), size.cells() - 2);
  const Walk walk = random_walk(random, size, size.cells() - 1 - missed);
  const int walls = random.between(0, missed);
  const Maze maze = maze_around(random, size, walk, walls);
  if (random.percent(70)) return maze;
  return maze.with_walls(random_subset(random, all_cells(maze), walls + 1));
}

Maze colour_imbalance(Random& random, int max_side) {
  const Maze open = open_maze(random, random_size(random, max_side));
  constexpr std::uint64_t kOneColour = 0xAA55AA55AA55AA55;
  const std::uint64_t colour = random.percent(50) ? kOneColour : ~kOneColour;
  const int walls = random.between(1, 1 + open.cells() / 8);
  const Maze maze = open.with_walls(random_subset(random, floor_cells(open) & colour, walls));
  const int scarce = std::popcount(all_cells(maze) & ~maze.walls() & colour);
  const Maze near_limit = with_steps_from_1(maze, 2 * scarce + random.between(-3, 1));
  return has_right_parity(near_limit) ? near_limit : near_limit.with_steps(near_limit.steps() + 1);
}

Maze corridors(Random& random, int max_side) {
  const Size size = random_size(random, max_side);
  const Walk walk = corridor_walk(random, size);
  const int pockets = random.one_of({0, 0, 1, 2, 4});
  const int walls = size.cells() - static_cast<int>(walk.size()) - pockets;
  return nudged(random, maze_around(random, size, walk, walls));
}

Maze sealed_door(Random& random, int max_side) {
  const Maze maze = planted_path(random, max_side);
  std::uint64_t seal = 0;
  for (const Cell cell : neighbours(random.percent(75) ? maze.door() : maze.start())) {
    if (contains(maze, cell)) seal |= Maze::bit(cell);
  }
  if (random.percent(40)) seal &= ~random_subset(random, seal, 1);
  return maze.with_walls(maze.walls() | seal);
}

Maze non_square(Random& random, int max_side) {
  const int narrow = random.between(2, std::max(2, max_side - 1));
  const int wide = random.between(std::min(narrow + 1, max_side), max_side);
  return planted_in(random, random.percent(50) ? Size{narrow, wide} : Size{wide, narrow});
}

Maze extremes(Random& random, int max_side) {
  const Size size{random.one_of({2, max_side}), random.one_of({2, max_side})};
  Maze maze = open_maze(random, size);
  if (random.percent(70)) {
    const auto corner = [&] {
      return Cell{random.one_of({0, size.rows - 1}), random.one_of({0, size.cols - 1})};
    };
    const Cell start = corner();
    const Cell door = corner();
    if (start != door) maze = maze.with_ends(start, door);
  }
  const int walls = random.one_of({0, 0, 1, size.cells() - 3, size.cells()});
  maze = maze.with_walls(random_subset(random, floor_cells(maze), walls));
  const int most = max_steps_for(max_side);
  return maze.with_steps(random.one_of({1, 2, distance(maze.start(), maze.door()), size.cells() - 2,
                                        size.cells() - 1, size.cells(), most - 1, most}));
}

Maze length_edges(Random& random, int max_side) {
  const Size size = random_size(random, max_side);
  const Maze maze = scattered_maze(random, size, random.between(5, 35));
  const LengthSet lengths = reference().lengths(maze);
  if (lengths == 0) return maze.with_steps(distance(maze.start(), maze.door()));
  // Each T that is possible while T + 2 or T - 2 is not, and the other way round.
  const LengthSet edges = ((lengths ^ (lengths << 2)) | (lengths ^ (lengths >> 2))) & ~LengthSet{1};
  return maze.with_steps(std::countr_zero(random_subset(random, edges, 1)));
}

/// A search must try every walk when the answer is NO and no simple cut shows it. Walks are most
/// numerous from a corner of a nearly open grid.
Maze slow(Random& random, int max_side) {
  Maze maze;
  for (int tries = 0; tries < 8; ++tries) {
    maze = open_maze(random, {max_side, max_side});
    const Cell corner{random.one_of({0, max_side - 1}), random.one_of({0, max_side - 1})};
    if (random.percent(70) && corner != maze.door()) maze = maze.with_ends(corner, maze.door());
    maze = maze.with_walls(random_subset(random, floor_cells(maze), random.one_of({1, 1, 1, 2})));
    maze = maze.with_steps(maze.open_cells() - 1);
    if (!has_right_parity(maze)) maze = with_steps_from_1(maze, maze.steps() - 1);
    if (!reference().solve(maze)) break;
  }
  return maze;
}

Maze uniform(Random& random, int max_side) {
  const Size size{random.between(2, max_side), random.between(2, max_side)};
  const Maze maze = scattered_maze(random, size, 30);
  return maze.with_steps(random.between(1, max_steps_for(max_side)));
}

void shrinking_sizes(Random& random, int max_side, Cases& cases) {
  for (Size size = random_size(random, max_side);;) {
    cases.push_back(planted_in(random, size));
    if (size.cells() == 4) return;
    size = {std::max(2, size.rows - random.below(3)), std::max(2, size.cols - random.below(3))};
  }
}

void growing_sizes(Random& random, int max_side, Cases& cases) {
  const auto first = std::ssize(cases);
  shrinking_sizes(random, max_side, cases);
  std::reverse(cases.begin() + first, cases.end());
}

void long_file(Random& random, int max_side, Cases& cases) {
  for (int left = random.between(1100, 1300); left > 0; --left) {
    cases.push_back(planted_path(random, std::min(max_side, 3)));
  }
}

template <Maze (*Make)(Random&, int)>
void single(Random& random, int max_side, Cases& cases) {
  cases.push_back(Make(random, max_side));
}

constexpr std::array kFamilies{
    Family{"planted-path", "a path, some or all of the rest walled, T at or next to its length", 24,
           single<planted_path>},
    Family{"count-boundary", "T at the number of open cells less 2, 1 or 0", 12,
           single<count_boundary>},
    Family{"near-hamiltonian", "the path must cover all, or nearly all, of the grid", 14,
           single<near_hamiltonian>},
    Family{"colour-imbalance", "walls on one chessboard colour, T where that colour runs out", 6,
           single<colour_imbalance>},
    Family{"corridors", "one winding corridor, with pockets beside it", 14, single<corridors>},
    Family{"sealed-door", "the door or the start walled in, wholly or but for one gap", 4,
           single<sealed_door>},
    Family{"non-square", "N differs from M", 5, single<non_square>},
    Family{"extremes", "each of size, T, walls and position at an end of its range", 6,
           single<extremes>},
    Family{"length-edges", "T at the shortest or longest path, or just past it", 8,
           single<length_edges>},
    Family{"shrinking-sizes", "each maze no larger than the last, which exposes stale cells", 2,
           shrinking_sizes},
    Family{"growing-sizes", "each maze no smaller than the last", 1, growing_sizes},
    Family{"slow", "nearly open, with a NO that only a full search shows", 1, single<slow>},
    Family{"long-file", "over a thousand tiny mazes, which overflow arrays of answers", 0,
           long_file},
    Family{"uniform", "any size and T with 30% walls: the baseline", 3, single<uniform>},
};

constexpr int kTotalWeight = [] {
  int total = 0;
  for (const Family& family : kFamilies) total += family.weight;
  return total;
}();

}  // namespace

std::span<const Family> families() { return kFamilies; }

const Family& family_named(std::string_view name) {
  for (const Family& family : kFamilies) {
    if (family.name == name) return family;
  }
  throw HarnessError("there is no generator family {}", name);
}

void append_mixed(Random& random, int max_side, Cases& cases) {
  int ticket = random.below(kTotalWeight);
  for (const Family& family : kFamilies) {
    ticket -= family.weight;
    if (ticket >= 0) continue;
    family.append(random, max_side, cases);
    return;
  }
}

Cases generate(const Family* family, std::size_t count, Random& random, int max_side) {
  Cases cases;
  const auto append = family != nullptr ? family->append : append_mixed;
  while (cases.size() < count) append(random, max_side, cases);
  cases.resize(count);
  return cases;
}

Cases generate_input(Random& random, int max_side) {
  Cases cases;
  if (random.below(400) == 0) long_file(random, max_side, cases);
  for (int draws = random.between(1, 4); draws > 0; --draws) append_mixed(random, max_side, cases);
  return cases;
}

}  // namespace tempter
