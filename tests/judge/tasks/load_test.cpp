#include "judge/tasks/load.h"

#include "judge/maze/maze_problem.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

constexpr Circumstances kBusyMachine{.was_busy = true};

TEST(MachineLoad, ACountedResultHoldsOnABusyMachineAndATimedOneDoesNot) {
  for (const Verdict verdict : {Verdict::AC, Verdict::WA, Verdict::RE, Verdict::CE}) {
    EXPECT_FALSE(may_depend_on_load({.check = {.verdict = verdict}}, kBusyMachine));
  }
  EXPECT_TRUE(may_depend_on_load({.check = {.verdict = Verdict::JE}}, {}));
  for (const ProgramCheck& check :
       {ProgramCheck{.hunt = FruitlessHunt()}, ProgramCheck{.notes = {{Incomplete()}}},
        ProgramCheck{.notes = {{SlowOnTimingFile()}}}}) {
    EXPECT_TRUE(may_depend_on_load({.check = check}, kBusyMachine));
    EXPECT_FALSE(may_depend_on_load({.check = check}, {}));
  }
  const SubmissionReport cut_short{.explanation = {.was_cut_short = true}};
  EXPECT_TRUE(may_depend_on_load(cut_short, {}));
  EXPECT_FALSE(may_depend_on_load(cut_short, {.explaining_seconds = kShortSearch.seconds}));
}

TEST(MachineLoad, ATleIsKeptOnlyIfTwiceTheTimeIsNotEnough) {
  const MazeProblem problem;
  const auto depends_if_it_needs = [&](double needed) {
    const auto run = [&](const tempter::Test& /*test*/, double seconds) {
      return RunResult{{.ending = seconds < needed ? Ending::CpuLimit : Ending::Exited}, "", ""};
    };
    const Tester tester(problem, run, {});
    const Failure failure{{}, tester.run({}, 1)};
    return may_depend_on_load({.check = {.verdict = Verdict::TLE}},
                              {.is_far_too_slow = is_far_too_slow(tester, failure)});
  };
  EXPECT_TRUE(depends_if_it_needs(1.2));
  EXPECT_FALSE(depends_if_it_needs(5));
}

}  // namespace
}  // namespace tempter
