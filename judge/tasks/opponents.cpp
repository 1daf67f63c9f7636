#include "judge/tasks/opponents.h"

#include <algorithm>
#include <atomic>

#include "base/encoding.h"
#include "base/parallel.h"
#include "base/sandbox/sandbox.h"
#include "judge/maze/cases.h"
#include "judge/maze/maze_problem.h"

namespace tempter {
namespace {

constexpr int kRunsToCountAsRejecting = 3;

/// Unless it fails every time, the file does not count as rejecting it.
Verdict verdict_on(const Tester& tester, const TestFile& file) {
  const Test test = tester.problem().test_of(input_of(file.cases));
  for (int run = 1;; ++run) {
    const Verdict verdict = tester.run_against_limits(test).verdict;
    // A TLE has had its three runs.
    if (!outranks(verdict, Verdict::TLE) || run == kRunsToCountAsRejecting) return verdict;
  }
}

}  // namespace

std::vector<Opponent> try_against(const std::vector<TestFile>& files,
                                  const SubmissionList& programs, int max_side,
                                  const CheckOptions& options, const Progress& progress) {
  require_sandbox(options.judge);
  const MazeProblem problem(max_side);
  const Plan plan(problem, options.seed);
  std::vector<Opponent> opponents(programs.programs.size());
  std::atomic<std::size_t> finished{0};
  parallel_for(opponents.size(), options.jobs, [&](std::size_t index) {
    Opponent& opponent = opponents[index];
    opponent.report =
        judge_submission(programs.programs[index], options.judge, [&](const Program& program) {
          for (const TestFile& file : files) {
            const Verdict verdict = verdict_on(Tester(problem, program), file);
            if (verdict == Verdict::AC) continue;
            opponent.rejected_by = file.name;
            return report_on(program, {verdict});
          }
          return examine(program, problem, plan, verdict_only(1, options.hunt_seconds));
        });
    const std::size_t count = ++finished;
    progress(static_cast<double>(count) / static_cast<double>(opponents.size()),
             counted(count, "program"));
  });
  return opponents;
}

std::vector<Opponent> strengthen_against(std::vector<TestFile>& files,
                                         const SubmissionList& programs, int max_side,
                                         const CheckOptions& options, const Progress& progress) {
  std::vector<Opponent> opponents = try_against(files, programs, max_side, options, progress);
  for (Opponent& opponent : opponents) {
    const std::optional<Failure>& failure = opponent.report.check.failure;
    if (!failure) continue;
    const Cases needed = mazes_in(failure->test.cases);
    if (std::ranges::count(files, needed, &TestFile::cases) == 0) {
      add_test(files, "against", "rejects a program that passes the rest", needed);
    }
    opponent.rejected_by = std::ranges::find(files, needed, &TestFile::cases)->name;
    opponent.needed_a_new_file = true;
  }
  return opponents;
}

}  // namespace tempter
