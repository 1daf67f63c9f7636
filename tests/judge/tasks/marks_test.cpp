#include "judge/tasks/marks.h"

#include "judge/maze/maze_problem.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

RunResult printing(const std::string& output) { return {{.ending = Ending::Exited}, output, ""}; }

TEST(ShareRight, TellsASlipFromAGuessAndFromABlank) {
  const MazeProblem problem;
  const std::vector<tempter::Test> files = marking_files(Plan(problem, 0));
  ASSERT_EQ(files.size(), 20U);
  EXPECT_EQ(marking_files(Plan(problem, 7))[3].text, files[3].text);
  const auto share_of = [&](const std::function<RunResult(const tempter::Test&)>& program) {
    const auto run = [&](const tempter::Test& test, double /*seconds*/) { return program(test); };
    return share_right(Tester(problem, run, {}), files);
  };
  EXPECT_EQ(share_of([](const auto& test) { return printing(test.expected); }), 1);
  EXPECT_EQ(share_of([](const auto&) { return printing("NO\nNO\nNO\nNO\nNO\n"); }), 0.5);
  EXPECT_EQ(share_of([](const auto&) { return printing(""); }), 0);
  EXPECT_EQ(share_of([](const auto& test) {
              return printing(test.expected.substr(0, test.expected.find('\n') + 1));
            }),
            0.2);
  int runs = 0;
  EXPECT_EQ(share_of([&](const auto&) {
              ++runs;
              return RunResult{{.ending = Ending::CpuLimit}, "", ""};
            }),
            0);
  EXPECT_EQ(runs, 3);
}

}  // namespace
}  // namespace tempter
