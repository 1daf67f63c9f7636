#include "judge/search/shrink.h"
#include "tests/judge/search/scripted.h"

namespace tempter {
namespace {

class OneNumberToAFile : public EchoProblem {
 public:
  bool has_one_case_to_a_file() const override { return true; }
};

ShrunkFailure shrunk_from(int number, const std::function<double(int)>& seconds_for) {
  const OneNumberToAFile problem;
  const Tester tester =
      scripted(problem, [&](ScriptedProcess& run) { run.seconds = seconds_for(run.number); });
  const Failure failure = judge_input(tester, numbers(number, number));
  EXPECT_EQ(failure.trial.verdict, Verdict::TLE);
  ShrunkFailure result = shrink_failure(tester, failure);
  EXPECT_EQ(result.failure.trial.verdict, Verdict::TLE);
  EXPECT_GT(result.failure.trial.run.cpu_seconds, 1);
  return result;
}

TEST(ShrinkingASlowCase, AnEndlessLoopEndsAtItsSmallestInput) {
  const ShrunkFailure result = shrunk_from(900, [](int number) { return number > 4 ? 1e9 : 0; });
  EXPECT_EQ(result.failure.test.cases, numbers(5, 5));
  EXPECT_FALSE(result.stopped_early);
}

TEST(ShrinkingASlowCase, ASlowProgramKeepsAnInputThatIsWellOverTheLimit) {
  const ShrunkFailure result = shrunk_from(800, [](int number) { return number / 100.0; });
  EXPECT_THAT(std::stoi(result.failure.test.text),
              testing::AllOf(testing::Gt(150), testing::Le(200)));
  EXPECT_TRUE(result.stopped_early);
}

TEST(ShrinkingASlowCase, AnInputThatIsBarelyTooSlowStays) {
  EXPECT_EQ(shrunk_from(120, [](int number) { return number / 100.0; }).failure.test.cases,
            numbers(120, 120));
}

}  // namespace
}  // namespace tempter
