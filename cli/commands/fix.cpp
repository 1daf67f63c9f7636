#include <fmt/format.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/scan.h"
#include "cli/commands/commands.h"
#include "cli/options/shared.h"
#include "cli/report/json.h"
#include "cli/report/layout.h"
#include "cli/report/repair_text.h"
#include "cli/report/report_words.h"
#include "cli/report/terminal.h"
#include "judge/sandbox.h"
#include "problems/bone/bone_problem.h"
#include "problems/bone/repair/maze_edit_source.h"
#include "problems/class_check.h"

namespace tempter {
namespace {

constexpr Option kWrite{"write", "FILE", "also write the repaired program, even over the original"};

struct FixResult {
  SubmissionReport report;
  /// False for a program whose source no parser takes.
  bool was_searched = false;
  RepairResult search;
};

Submission only_submission(const SubmissionList& list, const fs::path& path) {
  if (list.programs.size() != 1) {
    throw InputError("{} holds {}; name the one to repair", path.string(),
                     counted(list.programs.size(), "program"));
  }
  return list.programs[0];
}

FixResult check_and_repair(const Submission& submission, const Arguments& arguments) {
  const BoneProblem problem(option::max_side(arguments));
  RepairOptions options{.limits = {.seconds = option::time(arguments)},
                        .seed = option::seed(arguments),
                        .jobs = option::jobs(arguments)};
  const JudgeOptions judge = option::judge(arguments);
  require_sandbox(judge);
  ProgressMeter meter("fix");
  options.progress = meter.callback();
  FixResult result;
  result.report = judge_submission(submission, judge, [&](const Program& program) {
    SubmissionReport report =
        report_on(program, check_program(program, Plan(problem, options.seed),
                                         {.jobs = options.jobs, .takes_notes = false}));
    problem.illustrate(report);
    const auto outline = report.check.failure ? outline_of(program) : std::nullopt;
    if (outline && report.check.failure) {
      result.was_searched = true;
      options.problem_edits = maze_edit_source(program);
      result.search = find_repair(program, *outline, problem, *report.check.failure, options);
    }
    return report;
  });
  if (result.report.check.verdict == Verdict::JE) {
    throw HarnessError("{}: {}", submission.name, result.report.obstacle);
  }
  return result;
}

void print_fix_json(const FixResult& result) {
  const Verdict verdict = result.report.check.verdict;
  Json object{{"verdict", name_of(verdict)},
              {"cause", nullptr},
              {"repair", nullptr},
              {"candidates", result.search.candidates}};
  if (const std::optional<Repair>& repair = result.search.repair) {
    const CauseText cause = repair_cause(*repair, verdict);
    object["cause"] = {
        {"kind", cause.kind},
        {"lines", cause.lines},
        {"message", json_string(fmt::format("{}", fmt::join(cause.sentences, " ")))}};
    object["repair"] = {{"diff", json_string(repair->patch.readable_diff)},
                        {"edits", repair->edits.size()},
                        {"cases", repair->cases}};
  }
  print_json(object);
}

std::string fix_summary(const FixResult& result, const Arguments& arguments) {
  const SubmissionReport& report = result.report;
  const std::optional<Repair>& repair = result.search.repair;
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
  } else if (!result.was_searched) {
    sentences = {
        "No repair was looked for. That takes C, C++, Java or Python source that Tempter "
        "can parse."};
  } else {
    sentences = {fmt::format("No repair was found among {}. `tempter check` shows the failure.",
                             counted(result.search.candidates, "candidate"))};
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
  const SubmissionList list = collect_submissions({path});
  const Submission submission = only_submission(list, path);
  std::error_code ignored;
  if (arguments.has(kWrite) && !fs::equivalent(arguments.text(kWrite), submission.file, ignored)) {
    option::require_writable(arguments, {kWrite});
  }
  const FixResult result = check_and_repair(submission, arguments);
  const std::optional<Repair>& repair = result.search.repair;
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
  return {"fix",
          "FILE",
          "find a few small edits that make a program pass, and print them as a diff",
          "Checks a program in C, C++, Java or Python 3. If it is rejected, tries up to five small "
          "edits at a time, and prints the first repair with which it passes the whole check on "
          "new cases. Standard output holds the diff and nothing else. The exit status is 0 with a "
          "repair or with nothing to repair, and 1 if no repair was found.",
          {kTime.saying("search for at most this many seconds", "60"), kWrite, kJobs, kSeed,
           kMaxSide, kTimeLimit, kMemoryLimit, kNoSandbox, kJson},
          {"fix solution.cpp --write fixed.cpp", "fix solution.cpp | patch solution.cpp"},
          run_fix};
}

}  // namespace tempter
