#include "problems/bone/trial.h"

#include <csignal>

#include "base/errors.h"
#include "base/scan.h"
#include "oracle/reference.h"
#include "oracle/text/printer.h"
#include "problems/bone/output_check.h"

namespace tempter {
namespace {

constexpr int kRunsForTimeLimit = 3;

Verdict verdict_of(const Program& program, const RunResult& run,
                   const std::vector<bool>& expected) {
  switch (run.ending) {
    case Ending::CpuLimit:
    case Ending::WallLimit:
      return Verdict::TLE;
    case Ending::MemoryLimit:
      return Verdict::MLE;
    case Ending::OutputLimit:
      return Verdict::OLE;
    case Ending::Stopped:
      throw HarnessError("the run was stopped from outside");
    default:
      break;
  }
  if (run.succeeded()) return compare_output(run.output, expected);
  const std::string_view refusal = program.language().out_of_memory_text;
  return !refusal.empty() && has_text(run.errors, refusal) ? Verdict::MLE : Verdict::RE;
}

}  // namespace

std::vector<bool> confirmed_answers(std::span<const Maze> cases) {
  std::vector<bool> answers;
  for (const Maze& maze : cases) answers.push_back(reference().confirmed(maze));
  return answers;
}

Trial try_input(const Program& program, std::string input, std::vector<bool> expected,
                double cpu_seconds) {
  RunResult run = program.run(std::move(input), cpu_seconds);
  const Verdict verdict = verdict_of(program, run, expected);
  return {verdict, std::move(run), std::move(expected)};
}

Trial try_cases(const Program& program, std::span<const Maze> cases, double cpu_seconds) {
  return try_input(program, print_cases(cases), confirmed_answers(cases), cpu_seconds);
}

Trial try_against_limits(const Program& program, const std::string& input,
                         const std::vector<bool>& expected) {
  Trial trial;
  for (int run = 0; run < kRunsForTimeLimit; ++run) {
    trial = try_input(program, input, expected, program.time_limit());
    if (trial.run.peak_bytes > program.memory_limit()) {
      trial.verdict = std::min(trial.verdict, Verdict::MLE);
    }
    if (trial.run.cpu_seconds > program.time_limit()) {
      trial.verdict = std::min(trial.verdict, Verdict::TLE);
    }
    if (trial.verdict != Verdict::TLE) break;
  }
  return trial;
}

bool overflowed_stack(const Program& program, const RunResult& run) {
  const bool ran_off_the_end = run.ending == Ending::Signalled && run.code == SIGSEGV &&
                               run.peak_bytes > program.stack_limit() &&
                               run.peak_bytes < program.stack_limit() + (8 << 20);
  return ran_off_the_end || has_text(run.errors, "StackOverflowError") ||
         has_text(run.errors, "RecursionError");
}

std::string describe_trial(const Program& program, const Trial& trial) {
  const RunResult& run = trial.run;
  switch (trial.verdict) {
    case Verdict::AC:
      return "answers correctly";
    case Verdict::RE:
      return overflowed_stack(program, run) ? "overflows its stack" : describe_ending(run);
    case Verdict::OLE:
      return fmt::format("writes more than the limit of {} MB", kOutputLimitBytes >> 20);
    case Verdict::TLE:
      if (run.ending == Ending::WallLimit) return describe_ending(run);
      return fmt::format("needs more than {:g} s of CPU time", program.time_limit());
    case Verdict::MLE:
      if (run.peak_bytes <= program.memory_limit()) return "asks for more memory than there is";
      return fmt::format("uses {}{} MB of memory, and the limit is {} MB",
                         run.ending == Ending::MemoryLimit ? "over " : "",
                         (run.peak_bytes + (1 << 20) - 1) >> 20, program.memory_limit() >> 20);
    default:
      return describe_output(run.output, trial.expected);
  }
}

}  // namespace tempter
