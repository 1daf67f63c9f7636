#include <numeric>

#include "fuzz/generate/families.h"
#include "oracle/geometry.h"
#include "oracle/prove/open_grid.h"
#include "oracle/reference.h"
#include "oracle/witness.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

std::uint64_t all_paths(const Maze& maze) {
  const PathCounts counts = Frontier().count_paths(maze);
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

TEST(Oeis, A007764CountsPathsBetweenOppositeCorners) {
  const std::array<std::uint64_t, 7> expected{2, 12, 184, 8512, 1262816, 575780564, 789360053252};
  for (int side = 2; side <= 8; ++side)
    EXPECT_EQ(all_paths({side, side, 1, {0, 0}, {side - 1, side - 1}}), expected[side - 2]);
}

TEST(Oeis, A000532CountsFullPathsDownTheLeftSide) {
  const std::array<std::uint64_t, 5> expected{1, 2, 8, 86, 1770};
  for (int side = 2; side <= 6; ++side) {
    EXPECT_EQ(reference().count_paths({side, side, side * side - 1, {0, 0}, {side - 1, 0}}),
              expected[side - 2]);
  }
}

TEST(Oeis, A120443AndA288032CountFullPathsAndAllPaths) {
  const std::array<std::uint64_t, 5> full{4, 20, 276, 4324, 229348};
  const std::array<std::uint64_t, 5> all{12, 322, 14248, 1530196, 436619868};
  Frontier frontier;
  for (int side = 2; side <= 6; ++side) {
    std::uint64_t full_found = 0;
    std::uint64_t all_found = 0;
    for (const Maze& grid : open_grids({side, side})) {
      const PathCounts counts = frontier.count_paths(grid);
      full_found += counts[side * side - 1];
      all_found = std::accumulate(counts.begin(), counts.end(), all_found);
    }
    EXPECT_EQ(full_found, 2 * full[side - 2]);
    EXPECT_EQ(all_found, 2 * all[side - 2]);
  }
}

TEST(Solvers, EachGivesTheKnownAnswersWithAValidPath) {
  const std::vector<std::pair<std::string, bool>> known{{"4 4 5 S.X./..X./..XD/....", false},
                                                        {"3 4 5 S.X./..X./...D", true},
                                                        {"2 2 3 SD/..", true},
                                                        {"2 2 3 SD/.X", false},
                                                        {"2 3 3 SD./.X.", false},
                                                        {"2 3 2 S.D/...", true},
                                                        {"2 2 2 SX/XD", false},
                                                        {"2 3 2 DXS/...", false},
                                                        {"1 2 1 SD", true},
                                                        {"1 8 7 D......S", true},
                                                        {"8 1 5 S/./././././D/.", false},
                                                        {"2 2 0 SD/..", false},
                                                        {"2 2 999999 SD/..", false}};
  for (const SolverEntry& entry : kSolvers) {
    const std::unique_ptr<Solver> solver = entry.make();
    for (const auto& [text, yes] : known) {
      WorkBudget unlimited;
      Path path;
      ASSERT_EQ(solver->solve(maze_of(text), unlimited, path), answer_of(yes))
          << entry.name << " " << text;
      EXPECT_TRUE(!yes || !flaw_in_witness(maze_of(text), path)) << entry.name << " " << text;
    }
  }
}

TEST(Solvers, OneThatRunsOutOfWorkSkipsAndNeverGuesses) {
  for (const SolverEntry& entry : kSolvers) {
    WorkBudget budget(0);
    Path path;
    EXPECT_EQ(entry.make()->solve(maze_of("4 4 15 S..D/..../..../...."), budget, path),
              Answer::Unknown)
        << entry.name;
  }
}

TEST(Solvers, BitmaskSkipsPastTwentyOpenCells) {
  WorkBudget unlimited;
  Path path;
  EXPECT_EQ(make_bitmask()->solve(maze_of("3 7 1 SD...../......./......X"), unlimited, path),
            Answer::Yes);
  EXPECT_EQ(make_bitmask()->solve(maze_of("3 7 1 SD...../......./......."), unlimited, path),
            Answer::Unknown);
}

TEST(Solvers, TheDefaultIsRightUpToEightByEight) {
  Random random(1);
  const std::unique_ptr<Solver> bitboard = make_bitboard();
  Frontier frontier;
  int handed_over = 0;
  Cases mazes = generate(nullptr, 1500, random, limits::kMaxSide);
  for (const char* hard :
       {"6 6 31 ....../.....D/X...../....../.S..../X..X..",
        "6 6 23 .X..X./....S./..DX../....../..X..X/.....X",
        "6 6 30 .X..../....../....../X...../.D..../..S...",
        "7 7 43 ......./..XX.X./......./.....D./.....X./..S..../.......",
        "7 7 40 ......./..X..../.X...../D....../.X...../......S/X......",
        "8 8 55 X...X.../......X./.......X/...S..../......../......../......../......D.",
        "8 8 60 .....X../......../.D.S..../......../X......./......../......../...X...."}) {
    mazes.push_back(maze_of(hard));
  }
  for (const Maze& maze : mazes) {
    SCOPED_TRACE(testing::PrintToString(maze));
    WorkBudget spent;
    const bool yes = reference().solve(maze, spent);
    WorkBudget unlimited;
    ASSERT_EQ(yes, has_length(frontier.all_lengths(maze, unlimited).value_or(0), maze.steps()));
    if (yes) {
      ASSERT_FALSE(flaw_in_witness(maze, reference().path()));
      continue;
    }
    // A hard NO is frontier's own answer, so the search must give it too, however long it takes.
    WorkBudget searched;
    Path path;
    ASSERT_EQ(bitboard->solve(maze, searched, path), Answer::No);
    if (spent.spent() != searched.spent()) ++handed_over;
  }
  EXPECT_GE(handed_over, 7);
}

TEST(Solvers, BitboardSeesAPocketThatNoPathCanUse) {
  const Maze maze =
      maze_of("8 8 55 S......./......../......../......../......../.....XX./.....X../D....X..");
  WorkBudget budget(10);
  Path path;
  EXPECT_EQ(make_bitboard()->solve(maze, budget, path), Answer::No);
  EXPECT_EQ(reference().settle(maze.with_steps(53)), Answer::Yes);
}

}  // namespace
}  // namespace tempter
