#include "judge/tasks/sweep_submission.h"

#include <fmt/format.h>

#include <map>
#include <mutex>

#include "judge/maze/cases.h"
#include "judge/maze/maze_problem.h"
#include "judge/maze/output_check.h"
#include "judge/tasks/fuzz_submission.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

/// The name is left out, so that copies on other machines add up to one sweep.
std::string identity_of(const Program& program) {
  std::string content = program.language().compile.empty()
                            ? read_file(program.executable(), limits::kMaxArchiveMb)
                            : program.original().bytes();
  for (const ProjectPart& part : program.origin().parts) content += part.source;
  return content_hash(fmt::format("{} {} {} {}", program.language().name, program.time_limit(),
                                  program.memory_limit(), content));
}

std::optional<Failure> first_failure_in(const Tester& tester, const Cases& mazes,
                                        const std::vector<bool>& answers) {
  for (std::ptrdiff_t first = 0; first < std::ssize(mazes); first += limits::kMaxCasesPerFile) {
    const auto count =
        std::min<std::ptrdiff_t>(limits::kMaxCasesPerFile, std::ssize(mazes) - first);
    Failure outcome{{input_of(std::span(mazes).subspan(first, count))}};
    Test& test = outcome.test;
    test.text = tester.problem().text_of(test.cases);
    test.expected = print_answers({answers.begin() + first, answers.begin() + first + count});
    outcome.trial = tester.run(test, tester.ample_seconds());
    if (is_time_or_memory(outcome.trial.verdict)) outcome = judge_input(tester, test.cases);
    if (is_rejected(outcome.trial.verdict)) return outcome;
  }
  return std::nullopt;
}

}  // namespace

SubmissionSweep sweep_submission(const Program& program, SweepOptions options,
                                 const Progress& progress) {
  const MazeProblem problem;
  const Tester tester(problem, program);
  // Several chunks may fail at once, and the sweep says which came first.
  std::map<std::string, Failure> failures;
  std::mutex mutex;
  const SweepGuest guest{
      identity_of(program), [&](const Cases& mazes, const std::vector<bool>& answers) {
        const std::optional<Failure> failure = first_failure_in(tester, mazes, answers);
        if (!failure) return Cases();
        const std::lock_guard lock(mutex);
        failures.emplace(failure->test.text, *failure);
        return mazes_in(failure->test.cases);
      }};
  options.guest = &guest;

  SubmissionSweep result{run_sweep(options, progress), std::nullopt};
  if (const Cases& failed = result.sweep.guest_failed_on; !failed.empty()) {
    result.report = report_on_search(program, problem, 0, result.sweep.done.tally.cases,
                                     failures.at(print_cases(failed)));
  }
  return result;
}

}  // namespace tempter
