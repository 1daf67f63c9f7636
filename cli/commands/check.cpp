#include "cli/commands/chosen_problem.h"
#include "cli/commands/ci_reports.h"
#include "cli/commands/commands.h"
#include "cli/commands/finding_store.h"
#include "cli/commands/junit_file.h"
#include "cli/options/shared.h"
#include "cli/report/csv.h"
#include "cli/report/html.h"
#include "cli/report/json.h"
#include "cli/report/junit.h"
#include "cli/report/submission_text.h"
#include "cli/report/terminal.h"
#include "problems/class_check.h"

namespace tempter {
namespace {

constexpr Option kNoExplain{"no-explain", "",
                            "give the verdict and the maze, and do not look inside the program"};
constexpr Option kHtml{"html", "FILE", "also write a class report as one page"};
constexpr Option kCsv{"csv", "FILE", "also write a row for each program"};

void write_check_reports(const Arguments& arguments, const ClassReport& report,
                         const std::string& footer) {
  if (arguments.has(kHtml))
    write_file_atomically(arguments.text(kHtml), html_report(report, footer));
  if (arguments.has(kCsv)) write_file_atomically(arguments.text(kCsv), csv_report(report));
  write_junit(arguments, junit_cases(report), report.seconds);
  write_ci_reports(arguments, report);
}

ExitStatus run_check(const Arguments& arguments) {
  option::require_writable(arguments, {kHtml, kCsv, kSarif, option::kJunit});
  const ChosenProblem chosen(arguments, option::seed(arguments));
  const JudgedProblem& problem = chosen.problem();
  const CheckOptions options{chosen.judge(), option::seed(arguments), option::jobs(arguments),
                             option::time(arguments), !arguments.has(kNoExplain)};
  chosen.require_inputs();
  if (options.hunt_seconds > 0) chosen.require_new_inputs("--time");
  const bool strict = arguments.has(option::kStrict);
  FindingStore findings(arguments.text(option::kOut), problem, options.seed, strict);
  CheckResult result = check_submissions(
      collect_submissions(arguments.paths(), option::language(arguments)), problem, options,
      ProgressMeter("check").callback(), [&](SubmissionReport& report) { findings.store(report); });

  for (SubmissionReport& report : result.reports) chosen.review(report);
  const ProblemSummary summary = chosen.summary(arguments.text(option::kOut));
  complain_of_each(summary.storage_errors);

  const std::string footer = summary.text + option::reproduction(arguments, options.seed);
  ClassReport words{.skipped = result.skipped,
                    .unjudged = result.unjudged,
                    .seconds = result.seconds,
                    .strict = strict,
                    .is_own_problem = chosen.own() != nullptr,
                    .judge_flags = chosen.flags()};
  for (const SubmissionReport& report : result.reports) words.programs.push_back(worded(report));
  if (arguments.has(option::kJson)) {
    Json object = check_json(words, options.seed);
    object.update(summary.json);
    print_json(object);
  } else {
    print(check_text(words) + footer);
  }
  write_check_reports(arguments, words, footer);
  bool any_rejected = false;
  bool any_unjudged = summary.finding.has_value();
  for (const SubmissionReport& report : result.reports) {
    any_rejected = any_rejected || report.check.is_rejected(strict);
    any_unjudged = any_unjudged || report.check.verdict == Verdict::JE;
  }
  const ExitStatus status = status_after(any_rejected, findings.errors());
  return any_unjudged && status != ExitStatus::Interrupted ? ExitStatus::HarnessFailed : status;
}

}  // namespace

Subcommand check_command() {
  using namespace option;
  return {
      "check",
      "SUBMISSION...",
      "judge programs: the verdict, the smallest failing maze, the faulty line and a repair",
      "Builds each program in a sandbox and searches for an input that it gets wrong. A "
      "submission is C, C++, Java, "
      "Python 3, Pascal or an executable, or a folder or zip archive of them. Failures are "
      "shrunk, explained and stored.",
      with_own_problem({kStrict, kNoExplain, kTime, kJobs, kSeed, kMaxSide, kOut, kLanguage,
                        kTimeLimit, kMemoryLimit, kNoSandbox, kJson, kJunit, kHtml, kCsv, kSarif}),
      {"check solution.cpp", "check class.zip --html report.html --csv marks.csv",
       "check mine.cpp --reference brute.py --grammar input.ctd",
       "check class/ --problem package/"},
      run_check};
}

}  // namespace tempter
