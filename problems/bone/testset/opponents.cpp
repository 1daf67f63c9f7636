#include "problems/bone/testset/opponents.h"

#include <algorithm>
#include <atomic>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/parallel.h"
#include "judge/sandbox.h"
#include "oracle/text/printer.h"
#include "problems/bone/hunt.h"
#include "problems/bone/minimise.h"

namespace tempter {
namespace {

struct Encounter {
  Opponent opponent;
  /// Empty unless the set must grow.
  Cases needed;
};

/// Unless it fails every time, the file does not count as rejecting it.
Verdict verdict_on(const Program& program, const TestFile& file) {
  const std::string input = print_cases(file.cases);
  const std::vector<bool> answers = confirmed_answers(file.cases);
  Verdict verdict = try_against_limits(program, input, answers).verdict;
  for (int rerun = 0; rerun < 2 && verdict < Verdict::TLE; ++rerun) {
    verdict = try_against_limits(program, input, answers).verdict;
  }
  return verdict;
}

Encounter meet(const Program& program, const std::vector<TestFile>& files, const Plan& plan,
               const CheckOptions& options) {
  for (const TestFile& file : files) {
    const Verdict verdict = verdict_on(program, file);
    if (verdict != Verdict::AC) return {{program.name(), verdict, "rejected by " + file.name}, {}};
  }
  std::optional<Failure> failure = search_for_failure(program, plan, [] {}).failure;
  if (!failure && options.hunt_seconds > 0) {
    failure =
        hunt(program,
             {.seconds = options.hunt_seconds, .seed = options.seed, .max_side = options.max_side},
             no_progress)
            .failure;
  }
  if (!failure)
    return {{program.name(), Verdict::AC, "no failure found, so nothing was added"}, {}};
  const Minimised smallest = minimise_failure(program, *failure);
  return {{program.name(), smallest.failure.trial.verdict, smallest.flaky ? "only sometimes " : ""},
          smallest.failure.cases};
}

}  // namespace

std::vector<Opponent> strengthen_against(std::vector<TestFile>& files,
                                         const SubmissionList& programs,
                                         const CheckOptions& options, const Progress& progress) {
  require_sandbox(options.judge);
  const Plan plan(options.seed, options.max_side);
  std::vector<Encounter> encounters(programs.programs.size());
  std::atomic<std::size_t> finished{0};
  parallel_for(encounters.size(), options.jobs, [&](std::size_t index) {
    const Submission& submission = programs.programs[index];
    try {
      if (submission.language == nullptr) throw HarnessError("{}", submission.problem);
      const Program program(submission.file, submission.name, *submission.language, options.judge);
      encounters[index] = meet(program, files, plan, options);
    } catch (const CompileError&) {
      encounters[index].opponent = {submission.name, Verdict::CE, "does not compile"};
    } catch (const std::runtime_error& error) {
      encounters[index].opponent = {submission.name, Verdict::JE, error.what()};
    }
    const std::size_t count = ++finished;
    progress(static_cast<double>(count) / static_cast<double>(encounters.size()),
             counted(count, "program"));
  });

  std::vector<Opponent> opponents;
  for (auto& [opponent, needed] : encounters) {
    if (!needed.empty()) {
      if (std::ranges::count(files, needed, &TestFile::cases) == 0) {
        add_test(files, "against", "rejects a program that passes the rest", needed);
      }
      opponent.remark +=
          "rejected by the added " + std::ranges::find(files, needed, &TestFile::cases)->name;
    }
    opponents.push_back(std::move(opponent));
  }
  return opponents;
}

}  // namespace tempter
