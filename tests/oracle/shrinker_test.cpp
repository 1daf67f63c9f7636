#include "oracle/shrinker.h"

#include <set>
#include <span>

#include "oracle/reference.h"
#include "oracle/shrink_moves.h"
#include "oracle/small_mazes.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

TEST(Shrinker, CropsAndLowersTTogether) {
  const auto covers_all = [](const Cases& cases) {
    return cases.back().steps() == cases.back().open_cells() - 1 && reference().solve(cases.back());
  };
  const Cases shrunk =
      shrink({Maze(), maze_of("6 6 35 S....D/....../....../....../....../......")}, covers_all, 0);
  ASSERT_EQ(shrunk.size(), 1U);
  EXPECT_EQ(size_of(shrunk[0]), std::tuple(4, 1, 2));
}

TEST(Shrinker, KeepsASequenceThatTheFailureNeeds) {
  const auto shrinks = [](const Cases& cases) {
    return std::ranges::adjacent_find(cases, std::greater(), &Maze::cells) != cases.end();
  };
  const Cases shrunk = shrink(
      {Maze(), maze_of("4 4 5 S.X./..X./..XD/...."), maze_of("3 4 5 S.X./..X./...D"), Maze()},
      shrinks, 4);
  ASSERT_EQ(shrunk.size(), 2U);
  EXPECT_EQ(size_of(shrunk[0]), std::tuple(6, 1, 0));
  EXPECT_EQ(size_of(shrunk[1]), std::tuple(4, 1, 0));
}

TEST(Shrinker, ReplacesSeveralEarlierCasesByOne) {
  const auto has_seen_walls = [](const Cases& cases) {
    int walls = 0;
    for (const Maze& maze : std::span(cases).first(cases.size() - 1)) walls += maze.wall_count();
    return walls >= 3;
  };
  EXPECT_EQ(shrink(Cases(4, maze_of("2 2 1 SD/.X")), has_seen_walls, 0).size(), 2U);
}

TEST(Shrinker, FindsTheExactLengthAtWhichAFileFails) {
  EXPECT_EQ(
      shrink(Cases(5000), [](const Cases& cases) { return cases.size() > 1000; }, 0).size(), 1001U);
}

TEST(SmallMazes, AreAsManyAsThereAreLegalOnes) {
  const auto mazes_up_to = [](int cells) {
    std::uint64_t total = 0;
    for (const MazesOfSize& size : sizes_up_to(cells)) total += size.count();
    return total;
  };
  EXPECT_EQ(mazes_up_to(9), 17'392U);
  EXPECT_EQ(mazes_up_to(12), 604'144U);
  EXPECT_EQ(mazes_up_to(16), 7'976'944U);
  EXPECT_EQ(mazes_up_to(36) * 49, 1'084'057'568'949'488U);
}

TEST(SmallMazes, AllDiffer) {
  const MazesOfSize size(2, 3);
  std::set<std::string> seen;
  for (std::uint64_t index = 0; index < size.count(); ++index)
    seen.insert(testing::PrintToString(size[index]));
  EXPECT_EQ(seen.size(), 6U * 5 * 16);
}

}  // namespace
}  // namespace tempter
