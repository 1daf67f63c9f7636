#include <fmt/core.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/scan.h"
#include "cli/commands/chosen_problem.h"
#include "cli/commands/commands.h"
#include "cli/options/shared.h"
#include "cli/report/json.h"
#include "cli/report/layout.h"
#include "cli/report/repair_text.h"
#include "cli/report/report_words.h"
#include "cli/report/terminal.h"
#include "judge/sandbox.h"
#include "problems/class_check.h"

namespace tempter {
namespace {

constexpr Option kWrite{"write", "FILE", "also write the repaired program, even over the original"};

struct FixResult {
  SubmissionReport report;
  std::uint64_t candidates = 0;
};

Submission only_submission(const SubmissionList& list, const fs::path& path) {
  if (list.programs.size() != 1) {
    throw InputError("{} holds {}; name the one to repair, such as {}", path.string(),
                     counted(list.programs.size(), "program"), shell_word(list.programs[0].name));
  }
  return list.programs[0];
}

FixResult check_and_repair(const Submission& submission, const Arguments& arguments) {
  const ChosenProblem chosen(arguments, option::seed(arguments));
  chosen.require_inputs();
  const JudgedProblem& problem = chosen.problem();
  RepairOptions options{.limits = {.seconds = option::time(arguments)},
                        .seed = option::seed(arguments),
                        .jobs = option::jobs(arguments)};
  const JudgeOptions& judge = chosen.judge();
  require_sandbox(judge);
  ProgressMeter meter("fix");
  options.progress = meter.callback();
  FixResult result;
  const Plan plan(problem, options.seed);
  const std::jthread making_plan = plan.make_ahead(options.jobs);
  result.report = judge_submission(submission, judge, [&](const Program& program) {
    const std::unique_ptr<Inspection> inspection = problem.inspect(program);
    const CheckEffort effort{.jobs = options.jobs, .takes_notes = false, .suspects = [&] {
                               return inspection->suspects();
                             }};
    SubmissionReport report = report_on(program, check_program(program, plan, effort));
    problem.illustrate(report);
    chosen.review(report);
    if (report.check.failure) {
      inspection->find_causes(report, options.jobs);
      RepairResult search = inspection->repair(report, options);
      report.explanation.repair = std::move(search.repair);
      result.candidates = search.candidates;
    }
    return report;
  });
  chosen.require_sound_references();
  chosen.warn();
  if (result.report.check.verdict == Verdict::JE) {
    throw HarnessError("{}: {}", submission.name, result.report.obstacle);
  }
  return result;
}

void print_fix_json(const FixResult& result) {
  const WordedReport words = worded(result.report);
  print_json({{"verdict", name_of(result.report.check.verdict)},
              {"cause", cause_json(words)},
              {"repair", repair_json(words)},
              {"candidates", result.candidates}});
}

std::string fix_summary(const FixResult& result, const Arguments& arguments) {
  const SubmissionReport& report = result.report;
  const std::optional<Repair>& repair = result.report.explanation.repair;
  std::string headline = summary_of(report);
  std::vector<std::string> sentences;
  if (repair) {
    CauseText cause = repair_cause(*repair, report.check.verdict);
    headline = cause.headline;
    sentences = std::move(cause.sentences);
    sentences.push_back(repair_testing_text(*repair));
    if (!repair->patch.diff && !arguments.has(kWrite)) {
      sentences.emplace_back("The file is in UTF-16, which `patch` cannot change. Use --write.");
    }
  } else if (report.check.verdict == Verdict::AC) {
    sentences = {"There is nothing to repair."};
  } else if (report.check.verdict == Verdict::CE) {
    sentences = {"Only a program that compiles can be repaired. `tempter check` shows the error."};
  } else if (report.explanation.reading != Explanation::Reading::Read) {
    sentences = {
        "No repair was looked for. That takes C, C++, Java or Python source that Tempter "
        "can parse."};
  } else {
    sentences = {fmt::format("No repair was found among {}. `tempter check` shows the failure.",
                             counted(result.candidates, "candidate"))};
  }
  std::string text =
      fmt::format("{}  {}  {}\n", printable(report.path), name_of(report.check.verdict), headline);
  for (const std::string& sentence : sentences) text += wrapped(sentence, 2);
  return std::string(trimmed(text));
}

/// The diff holds the user's own bytes, which only a terminal must be kept from.
void print_diff(const Patch& patch) {
  if (isatty(STDOUT_FILENO) != 0) {
    print(printable(patch.readable_diff, LineBreaks::Keep));
  } else {
    print(patch.diff.value_or(patch.readable_diff));
  }
}

ExitStatus run_fix(const Arguments& arguments) {
  const fs::path path = arguments.paths().at(0);
  const SubmissionList list = collect_submissions({path}, option::language(arguments));
  const Submission submission = only_submission(list, path);
  std::error_code ignored;
  if (arguments.has(kWrite) && !fs::equivalent(arguments.text(kWrite), submission.file, ignored)) {
    option::require_writable(arguments, {kWrite});
  }
  const FixResult result = check_and_repair(submission, arguments);
  const std::optional<Repair>& repair = result.report.explanation.repair;
  if (arguments.has(option::kJson)) {
    print_fix_json(result);
  } else {
    complain(fix_summary(result, arguments));
    if (repair) print_diff(repair->patch);
  }
  if (repair && arguments.has(kWrite)) {
    write_file_atomically(arguments.text(kWrite), repair->patch.bytes);
  }
  return repair || result.report.check.verdict == Verdict::AC ? ExitStatus::Clean
                                                              : ExitStatus::Finding;
}

}  // namespace

Subcommand fix_command() {
  using namespace option;
  return {
      "fix",
      "FILE",
      "find a few small edits that make a program pass, and print them as a diff",
      "Checks a program in C, C++, Java or Python 3. If it is rejected, tries up to five small "
      "edits at a time, and prints the first repair with which it passes the whole check on "
      "new cases. Standard output holds the diff and nothing else. The exit status is 0 with a "
      "repair or with nothing to repair, and 1 if no repair was found.",
      with_own_problem({kTime.saying("search for at most this many seconds", "60"), kWrite, kJobs,
                        kSeed, kMaxSide, kLanguage, kTimeLimit, kMemoryLimit, kNoSandbox, kJson}),
      {"fix solution.cpp --write fixed.cpp", "fix solution.cpp | patch solution.cpp"},
      run_fix};
}

}  // namespace tempter
