#include <csignal>

#include "base/interrupt.h"
#include "cli/report/words/reason_text.h"
#include "oracle/geometry.h"
#include "oracle/input_check.h"
#include "oracle/length_check.h"
#include "oracle/reference.h"
#include "oracle/witness.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

Path path_through(std::initializer_list<Cell> cells) {
  Path path;
  for (const Cell cell : cells) path.push(cell);
  return path;
}

TEST(Witness, EachWayOfBreakingTheRulesIsNamed) {
  const Maze maze = maze_of("2 3 3 SDX/...");
  const auto flaw = [&](std::initializer_list<Cell> cells) {
    return flaw_in_witness(maze, path_through(cells));
  };
  EXPECT_EQ(flaw({{0, 0}, {1, 0}, {1, 1}, {0, 1}}), std::nullopt);
  EXPECT_EQ(flaw({{0, 0}, {0, 1}}), PathFlaw::WrongLength);
  EXPECT_EQ(flaw({{1, 0}, {0, 0}, {1, 1}, {0, 1}}), PathFlaw::WrongStart);
  EXPECT_EQ(flaw({{0, 0}, {1, 0}, {1, 1}, {1, 2}}), PathFlaw::WrongEnd);
  EXPECT_EQ(flaw({{0, 0}, {2, 0}, {1, 1}, {0, 1}}), PathFlaw::LeavesGrid);
  EXPECT_EQ(flaw({{0, 0}, {0, 2}, {1, 1}, {0, 1}}), PathFlaw::EntersWall);
  EXPECT_EQ(flaw({{0, 0}, {1, 0}, {0, 0}, {0, 1}}), PathFlaw::RepeatsCell);
  EXPECT_EQ(flaw({{0, 0}, {1, 2}, {1, 1}, {0, 1}}), PathFlaw::Jumps);
}

template <Answer Constant>
std::unique_ptr<Solver> make_constant() {
  struct Fixed final : Solver {
    Answer solve(const Maze& /*maze*/, WorkBudget& /*budget*/, Path& /*path*/) override {
      return Constant;
    }
  };
  return std::make_unique<Fixed>();
}

CrossCheck judged_by(const std::vector<SolverEntry>& solvers, const std::string& maze) {
  Tally tally;
  return CrossChecker(tally, solvers).check(maze_of(maze));
}

constexpr SolverEntry kSaysNo{"no", 1, "", make_constant<Answer::No>};

TEST(CrossChecks, OnePathBeatsAnyNumberOfNos) {
  const CrossCheck cross_check = judged_by({kSaysNo, kSaysNo, kSaysNo, kSolvers[0]}, "2 2 3 SD/..");
  EXPECT_EQ(cross_check.truth, Answer::Yes);
  EXPECT_EQ(cross_check.mismatch.value_or(Mismatch()).signature(), "mismatch:no:false-no");
}

TEST(CrossChecks, AYesWithoutAPathIsTheOneToBlame) {
  const CrossCheck cross_check =
      judged_by(solvers_with("bitboard", make_constant<Answer::Yes>), "2 2 2 SD/..");
  EXPECT_EQ(cross_check.truth, Answer::No);
  EXPECT_EQ(cross_check.mismatch.value_or(Mismatch()).signature(), "mismatch:bitboard:bad-path");
}

TEST(CrossChecks, OneNoIsUnconfirmedAndRejectsNobody) {
  const CrossCheck cross_check =
      judged_by({kSaysNo, {"skips", 1, "", make_constant<Answer::Unknown>}}, "2 2 2 SD/..");
  EXPECT_EQ(cross_check.truth, Answer::Unknown);
  EXPECT_FALSE(mistake_in(Answer::Yes, cross_check.truth));
}

/// Refuses the mazes that `Blind` picks. Two of these agree, so only a relation can show it.
template <bool (*Blind)(const Maze&)>
std::string broken_relation(const std::string& maze) {
  struct Partial final : Solver {
    Answer solve(const Maze& asked, WorkBudget& budget, Path& path) override {
      return Blind(asked) ? Answer::No : make_parity()->solve(asked, budget, path);
    }
  };
  const SolverEntry entry{"partial", 1000, "",
                          []() -> std::unique_ptr<Solver> { return std::make_unique<Partial>(); }};
  const std::array solvers{entry, entry};
  Tally tally;
  const std::optional<Mismatch> mismatch =
      InputChecker(tally, {.all_relations = true}, solvers).check(Cases{maze_of(maze)});
  return mismatch ? std::string(name_of(mismatch->mistake.kind)) : "";
}

bool is_tall(const Maze& maze) { return maze.rows() > maze.cols(); }
bool starts_mid_side(const Maze& maze) {
  return (maze.rows() == 3 ? maze.start().row : maze.start().col) == 1;
}
bool has_no_wall(const Maze& maze) { return maze.wall_count() == 0; }
bool has_a_wall(const Maze& maze) { return maze.wall_count() > 0; }
bool is_nothing(const Maze& /*maze*/) { return false; }

TEST(Relations, EachFiresOnASolverThatBreaksItAndNoOther) {
  EXPECT_EQ(broken_relation<is_tall>("2 3 1 SD./..."), "symmetry");
  EXPECT_EQ(broken_relation<starts_mid_side>("2 3 1 SD./..."), "swapped-ends");
  EXPECT_EQ(broken_relation<has_no_wall>("2 3 1 SD./..X"), "opened-wall");
  EXPECT_EQ(broken_relation<has_a_wall>("2 3 1 SD./..."), "wall-off-path");
  EXPECT_EQ(broken_relation<has_no_wall>("2 3 1 SD./..."), "added-wall");
  EXPECT_EQ(broken_relation<is_nothing>("2 3 1 SD./..X"), "");
}

TEST(EveryLength, DisputesExactlyTheStepsOnWhichASolverIsWrong) {
  Tally tally;
  const std::vector<SolverEntry> solvers = solvers_with("parity", make_false_no);
  CrossChecker checker(tally, solvers);
  const LengthCheck cross_check = check_every_length(checker, maze_of("2 3 1 S../D.."));
  EXPECT_EQ(cross_check.yes, 0b1010U);
  EXPECT_EQ(cross_check.disputed, 1U << 5);
}

TEST(Reference, NoticesSolversThatDisagree) {
  const auto complaint = [](std::unique_ptr<Solver> search, const std::string& maze) {
    return error_from<HarnessError>([&] { Reference(std::move(search)).confirmed(maze_of(maze)); });
  };
  EXPECT_THAT(complaint(make_false_no(), "2 3 5 S../D.."), HasSubstr("disagree on 2 3 5 S../D.."));
  EXPECT_THAT(complaint(make_constant<Answer::Yes>(), "2 2 2 SD/.."), HasSubstr("disagree"));
  // The right answer, but with no path to show for it.
  EXPECT_THAT(complaint(make_constant<Answer::Yes>(), "2 2 3 SD/.."), HasSubstr("disagree"));
  EXPECT_EQ(complaint(make_false_no(), "2 3 3 S../D.."), "no error");
  EXPECT_EQ(complaint(make_false_no(), "2 3 4 S../D.."), "no error");
}

TEST(Reference, LeavesANoFromOneSolverUnknown) {
  Reference without_search(make_constant<Answer::Unknown>());
  EXPECT_EQ(without_search.settle(maze_of("2 2 2 SD/..")), Answer::Unknown);
  EXPECT_EQ(without_search.settle(maze_of("2 2 3 SD/..")), Answer::Yes);
}

TEST(Reference, StopsALongSearchOnCtrlC) {
  struct Endless final : Solver {
    Answer solve(const Maze& /*maze*/, WorkBudget& budget, Path& /*path*/) override {
      while (budget.spend()) {
        if (budget.spent() == 1'000'000) raise(SIGINT);
      }
      return Answer::Unknown;
    }
  };
  const auto search = [] {
    catch_interrupts();
    error_from<Interrupted>(
        [] { Reference(std::make_unique<Endless>()).confirmed(maze_of("2 2 2 SD/..")); });
    std::_Exit(130);
  };
  EXPECT_EXIT(search(), testing::ExitedWithCode(130), "");
}

TEST(Reference, GivesTheSimplestReasonForNo) {
  const auto reason = [](const std::string& maze) {
    return reason_text(maze_of(maze), reference().reason_for_no(maze_of(maze)));
  };
  EXPECT_THAT(reason("2 2 2 SX/XD"), StartsWith("unreachable"));
  EXPECT_THAT(reason("2 2 2 SD/.."), StartsWith("parity"));
  EXPECT_THAT(reason("2 2 3 SD/.X"), StartsWith("too few cells"));
  EXPECT_EQ(reason("4 4 5 S.X./..X./..XD/...."), "the possible lengths are 7, 9, not 5");
}

}  // namespace
}  // namespace tempter
