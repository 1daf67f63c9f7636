#include <set>

#include "fuzz/generate/cost.h"
#include "fuzz/generate/families.h"
#include "fuzz/generate/fixed_inputs.h"
#include "fuzz/generate/mutator.h"
#include "oracle/geometry.h"
#include "oracle/reference.h"
#include "oracle/text/printer.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

TEST(Families, EachStaysWithinItsLimits) {
  for (const Family& family : families()) {
    for (const int max_side : {2, 3, 6, 8}) {
      Random random(4);
      for (const Maze& maze :
           generate(&family, family.name == "slow" ? 5 : 150, random, max_side)) {
        ASSERT_TRUE(is_within(maze, max_side) && (max_side > 6 || is_legal(maze)))
            << family.name << " " << one_line(maze);
        ASSERT_EQ(maze_of(one_line(maze)), maze);
      }
    }
  }
}

TEST(Families, TheMixIsAboutHalfYesWhereUniformIsNearlyAllNo) {
  const auto yes_in_1000 = [](const Family* family) {
    Random random(5);
    return std::ranges::count_if(generate(family, 1000, random, 6),
                                 [](const Maze& maze) { return reference().solve(maze); });
  };
  EXPECT_LT(yes_in_1000(&family_named("uniform")), 70);
  EXPECT_THAT(yes_in_1000(nullptr), testing::AllOf(testing::Gt(400), testing::Lt(700)));
}

// Both compilers run these, which is what shows that a seed means the same everywhere.
TEST(Families, ASeedGivesTheSameCasesWithEveryCompiler) {
  Random random(0);
  EXPECT_EQ(content_hash(print_cases(generate(nullptr, 2000, random, 6))), "0dca34245de6d5b4");
}

TEST(TimingFile, NeverChangesAndFollowsItsRecipe) {
  const Cases cases = timing_cases();
  EXPECT_EQ(content_hash(print_cases(cases)), "dbbafe7a691006cf");
  EXPECT_EQ(cases.size(), 250U);
  EXPECT_EQ(std::ranges::count_if(cases,
                                  [](const Maze& maze) {
                                    return maze.open_cells() >= 34 && maze.steps() >= 28 &&
                                           !has_right_parity(maze);
                                  }),
            150);
}

TEST(Mutator, KeepsInputLegalAndReachesEverySize) {
  Random random(6);
  Mutator mutator(random, 6);
  Cases cases;
  std::set<std::pair<int, int>> sizes;
  for (int round = 0; round < 3000; ++round) {
    cases =
        round % 5 == 0 ? mutator.cross(cases, generate_input(random, 8)) : mutator.mutate(cases);
    ASSERT_TRUE(!cases.empty() && cases.size() <= Mutator::kMaxSequence &&
                std::ranges::all_of(cases, is_legal));
    sizes.emplace(cases[0].rows(), cases[0].cols());
  }
  EXPECT_EQ(sizes.size(), 25U);
}

TEST(Cost, TellsASlowMazeFromAnEasyOne) {
  const Maze slow = maze_of("6 6 34 .....S/....../....../....../.....X/D.....");
  EXPECT_FALSE(is_easy(slow));
  EXPECT_EQ(search_cost(slow, 100'000), 100'000U);
  EXPECT_TRUE(is_easy(sample_cases()[1]));
  EXPECT_LT(search_cost(sample_cases()[1], 100'000), 100U);
}

}  // namespace
}  // namespace tempter
