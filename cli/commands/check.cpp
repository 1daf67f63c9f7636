#include "problems/bone/check.h"

#include "cli/commands/commands.h"
#include "cli/options/shared.h"
#include "cli/report/csv.h"
#include "cli/report/html.h"
#include "cli/report/json.h"
#include "cli/report/junit.h"
#include "cli/report/submission_text.h"
#include "cli/report/terminal.h"

namespace tempter {
namespace {

constexpr Option kStrict{"strict", "",
                         "also reject undefined-behaviour, whitespace and incomplete notes"};
constexpr Option kHtml{"html", "FILE", "also write a class report as one page"};
constexpr Option kCsv{"csv", "FILE", "also write a row for each program"};

void print_check_json(const CheckResult& result, std::uint64_t seed) {
  Json object{{"seed", seed}, {"submissions", Json::array()}, {"skipped", Json::array()}};
  for (const SubmissionReport& report : result.reports)
    object["submissions"].push_back(submission_json(report));
  for (const SkippedFile& file : result.skipped)
    object["skipped"].push_back({{"path", json_string(file.name)}, {"reason", file.reason}});
  print_json(object);
}

void write_check_reports(const Arguments& arguments, const CheckResult& result,
                         const std::string& footer) {
  if (arguments.has(kHtml))
    write_file_atomically(arguments.text(kHtml),
                          html_report(result, option::judge_flags(arguments), footer));
  if (arguments.has(kCsv)) write_file_atomically(arguments.text(kCsv), csv_report(result.reports));
  if (!arguments.has(option::kJunit)) return;
  std::vector<JunitCase> cases;
  cases.reserve(result.reports.size());
  for (const SubmissionReport& report : result.reports)
    cases.push_back(junit_case(report, arguments.has(kStrict)));
  write_file_atomically(arguments.text(option::kJunit),
                        junit_report("check", cases, result.seconds));
}

ExitStatus run_check(const Arguments& arguments) {
  const CheckOptions options{option::judge(arguments),    option::seed(arguments),
                             option::max_side(arguments), option::jobs(arguments),
                             option::time(arguments),     arguments.text(option::kOut)};
  option::require_writable(arguments, {kHtml, kCsv, option::kJunit});
  const CheckResult result = check_submissions(collect_submissions(arguments.paths()), options,
                                               ProgressMeter("check").callback());
  const bool strict = arguments.has(kStrict);
  const std::string footer = option::reproduction(arguments, options.seed);
  if (arguments.has(option::kJson)) {
    print_check_json(result, options.seed);
  } else {
    print(check_text(result, strict, option::judge_flags(arguments)) + footer);
  }
  write_check_reports(arguments, result, footer);
  const auto is_rejected = [&](const SubmissionReport& report) { return report.rejected(strict); };
  const ExitStatus status =
      status_after(std::ranges::any_of(result.reports, is_rejected), result.storage_errors);
  return std::ranges::count(result.reports, Verdict::JE, &SubmissionReport::verdict) > 0
             ? ExitStatus::HarnessFailed
             : status;
}

}  // namespace

Subcommand check_command() {
  using namespace option;
  return {"check",
          "SUBMISSION...",
          "judge programs: the verdict, the smallest failing maze and the cause",
          "Builds each program in a sandbox and searches for an input that it gets wrong. A "
          "submission is C, C++, Java, "
          "Python 3, Pascal or an executable, or a folder or zip archive of them. Failures are "
          "shrunk, diagnosed and stored.",
          {kStrict, kTime, kJobs, kSeed, kMaxSide, kOut, kTimeLimit, kMemoryLimit, kNoSandbox,
           kJson, kJunit, kHtml, kCsv},
          {"check solution.cpp", "check class.zip --html report.html --csv marks.csv"},
          run_check};
}

}  // namespace tempter
