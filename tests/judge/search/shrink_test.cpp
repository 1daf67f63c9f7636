#include "judge/search/shrink.h"

#include "judge/search/sequence.h"
#include "tests/judge/search/scripted.h"

namespace tempter {
namespace {

struct Shrunk : ShrunkFailure {
  std::optional<SequenceKind> sequence;
};

Shrunk shrunk(const Input& cases, std::function<void(ScriptedProcess&)> script) {
  const EchoProblem problem;
  const Tester tester = scripted(problem, std::move(script));
  Failure failure{problem.test_of(cases), {}};
  failure.trial = tester.run(failure.test, 1);
  EXPECT_NE(failure.trial.verdict, Verdict::AC);
  const ShrunkFailure result = shrink_failure(tester, failure);
  return {result, sequence_kind(tester, result.failure)};
}

TEST(Shrinking, EndsAtTheSmallestCaseEvenPastALocalMinimum) {
  const Shrunk result = shrunk(numbers(800, 999), [](ScriptedProcess& run) {
    if (run.number >= 900 || run.number == 17) run.answer = "0\n";
  });
  EXPECT_EQ(result.failure.test.cases, numbers(17, 17));
  EXPECT_FALSE(result.stopped_early);
  EXPECT_FALSE(result.unsteady);
  EXPECT_FALSE(result.sequence);
}

TEST(Shrinking, KeepsTheVerdict) {
  const Shrunk result = shrunk(numbers(900, 900), [](ScriptedProcess& run) {
    run.crashes = run.number < 100;
    run.answer = "0\n";
  });
  EXPECT_EQ(result.failure.test.cases, numbers(100, 100));
}

TEST(Shrinking, KeepsTheEarlierCaseThatAFailureNeeds) {
  const Shrunk result = shrunk(numbers(1, 300), [](ScriptedProcess& run) {
    if (run.previous >= 200) run.answer = "0\n";
  });
  EXPECT_THAT(result.failure.test.cases, ElementsAre("200\n", "1\n"));
  EXPECT_EQ(result.sequence, SequenceKind::LeftOver);
}

TEST(Shrinking, LooksJustBeforeTheWrongCaseBeforeItRunsLongFilesAgain) {
  int long_runs = 0;
  const Shrunk result = shrunk(numbers(1, 900), [&](ScriptedProcess& run) {
    if (run.previous == 800) run.answer = "0\n";
    long_runs += run.number == 801 && run.test.cases.size() > 100;
  });
  EXPECT_THAT(result.failure.test.cases, ElementsAre("800\n", "1\n"));
  EXPECT_LE(long_runs, 3) << "those that find and confirm the failure";
}

TEST(Shrinking, FindsTheLengthAtWhichAFileFails) {
  const Shrunk result = shrunk(numbers(1, 400), [](ScriptedProcess& run) {
    if (run.test.cases.size() > 250) run.answer = "0\n";
  });
  EXPECT_EQ(result.failure.test.cases.size(), 251U);
  EXPECT_EQ(result.sequence, SequenceKind::LongFile);
}

TEST(Shrinking, SaysWhenItRanOutOfTimeAndClaimsNothingAboutTheRest) {
  const Shrunk result = shrunk(numbers(1, 900), [](ScriptedProcess& run) {
    run.seconds = 0.95;
    run.crashes = run.number == 600;
  });
  EXPECT_GT(result.failure.test.cases.size(), 1U);
  EXPECT_TRUE(result.stopped_early);
  EXPECT_FALSE(result.sequence);
}

TEST(Shrinking, AStallEndsAtItsTwoCases) {
  const Shrunk result = shrunk(numbers(1, 500), [](ScriptedProcess& run) {
    if (run.previous == 122 && run.number == 123) run.seconds = 1e9;
  });
  EXPECT_EQ(result.failure.test.cases, numbers(122, 123));
  EXPECT_EQ(result.sequence, SequenceKind::Stall);
}

TEST(Shrinking, MeasuresHowOftenAFlakyProgramFails) {
  const UnsteadyRuns seen = shrunk(numbers(1, 1), [](ScriptedProcess& run) {
                              run.crashes = run.serial % 4 == 0;
                            }).unsteady.value_or(UnsteadyRuns());
  EXPECT_EQ(seen.runs, 200);
  EXPECT_EQ(seen.failed_runs(), 50);
}

TEST(Shrinking, ARunThatFailsInAnotherWayHasStillFailed) {
  const UnsteadyRuns seen = shrunk(numbers(1, 1), [](ScriptedProcess& run) {
                              run.crashes = run.serial % 4 == 0;
                              run.answer = "0\n";
                            }).unsteady.value_or(UnsteadyRuns());
  EXPECT_THAT(seen.failures, testing::UnorderedElementsAre(std::pair(Verdict::WA, 150),
                                                           std::pair(Verdict::RE, 50)));
  EXPECT_EQ(seen.failed_runs(), seen.runs);
}

}  // namespace
}  // namespace tempter
