#include "fuzz/generate/yes_cover.h"

#include <set>

#include "oracle/geometry.h"
#include "oracle/reference.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

/// Each choice of `strength` of the nine quantities, with their values in `maze`.
void add_combinations(std::set<std::uint64_t>& seen, const Maze& maze, int walls, int strength) {
  const int straight = distance(maze.start(), maze.door());
  const std::array values{8 * maze.rows() + maze.cols(),
                          maze.steps(),
                          walls,
                          straight,
                          maze.start().row,
                          maze.start().col,
                          maze.steps() - straight,
                          maze.door().row,
                          maze.door().col};
  for (unsigned set = 0; set < 1U << values.size(); ++set) {
    if (std::popcount(set) != strength) continue;
    std::uint64_t key = set;
    for (unsigned rest = set; rest != 0; rest &= rest - 1) {
      key = key << 8 | values[std::countr_zero(rest)];
    }
    seen.insert(key);
  }
}

TEST(YesCover, HoldsEveryFeasiblePairAndTriple) {
  constexpr int kSide = 3;
  Random random(1);
  const YesCover cover = cover_yes_cases(random, kSide);
  for (const int strength : {2, 3}) {
    std::set<std::uint64_t> feasible;
    for (const Maze& open : open_yes_cases(kSide)) {
      for (int walls = 0; walls < open.cells() - open.steps(); ++walls) {
        add_combinations(feasible, open, walls, strength);
      }
    }
    std::set<std::uint64_t> covered;
    for (const Maze& maze : cover.short_walks) {
      add_combinations(covered, maze, maze.wall_count(), strength);
    }
    EXPECT_EQ(covered, feasible);
  }
}

TEST(YesCover, AtFullSizeAllAreYesAndTheLongestWalksAreThere) {
  Random random(1);
  const YesCover cover = cover_yes_cases(random, 6);
  std::set<std::tuple<int, int, int, int>> by_size_steps_and_walls;
  for (const Cases* part : {&cover.short_walks, &cover.long_pairs, &cover.long_triples}) {
    for (const Maze& maze : *part) {
      ASSERT_TRUE(reference().solve(maze));
      by_size_steps_and_walls.emplace(maze.rows(), maze.cols(), maze.steps(), maze.wall_count());
    }
  }
  std::size_t possible = 0;
  for (int rows = 2; rows <= 6; ++rows) {
    for (int cols = 2; cols <= 6; ++cols) possible += rows * cols * (rows * cols - 1) / 2;
  }
  EXPECT_EQ(by_size_steps_and_walls.size(), possible);
  EXPECT_TRUE(std::ranges::any_of(cover.long_pairs, [](const Maze& maze) {
    return maze.steps() == 33 && distance(maze.start(), maze.door()) == 1;
  }));
}

}  // namespace
}  // namespace tempter
