#include <pugixml.hpp>

#include "base/encoding.h"
#include "cli/report/formats/class_text.h"
#include "cli/report/formats/csv.h"
#include "cli/report/formats/json.h"
#include "cli/report/formats/junit.h"
#include "cli/report/page/html.h"
#include "cli/report/words/note_text.h"
#include "cli/report/words/submission_text.h"
#include "judge/maze/cases.h"
#include "judge/maze/maze_problem.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

constexpr const char* kHostile = "=1+1,\"<script>&\x1b[2J\xFF\n";

SubmissionReport report_of_run(const std::string& maze, const RunResult& run) {
  const MazeProblem problem;
  const Tester tester(problem, [&](const Test& /*test*/, double /*seconds*/) { return run; }, {});
  const Test test = problem.test_of({case_of(maze_of(maze))});
  const Trial trial = tester.run(test, 1);
  SubmissionReport report{.check = {.verdict = trial.verdict, .failure = Failure{test, trial}}};
  report.maze = maze_evidence(Failure{test, trial});
  return report;
}

ClassReport hostile_result() {
  SubmissionReport report =
      report_of_run("2 2 1 SD/..", {{.ending = Ending::Exited, .code = 1}, kHostile, kHostile});
  report.path = report.compiler_message = kHostile;
  report.check.second_failure =
      report_of_run("2 2 1 SD/..", {{.ending = Ending::Exited}, kHostile, ""}).check.failure;
  report.check.notes = {{SanitizerReport{kHostile, 1, kHostile}, Test{{kHostile}, kHostile, ""}}};
  report.finding = Finding{.folder = kHostile};
  return {{worded(report)}, {{kHostile, "not a program"}}, {}, 1};
}

void expect_inert(const std::string& text) {
  EXPECT_TRUE(is_utf8(text));
  EXPECT_THAT(text, Not(HasSubstr("\x1b")));
}

TEST(Reports, TheTextReadsCauseEvidenceNextCommand) {
  SubmissionReport report = report_of_run("2 2 3 SD/..", {{.ending = Ending::Exited}, "NO\n", ""});
  report.path = "a b.cpp";
  report.diagnosis.pattern = {.probes = 9, .false_no = 2};
  report.finding = Finding{.folder = "out/wa-1"};
  EXPECT_THAT(
      submission_text(report, false, " --time-limit 2"),
      testing::EndsWith("  says NO where a path exists\n\n"
                        "  2 2 3      S D      expected YES\n  SD         1 2      got      NO\n  "
                        "..\n\n  No one catalogued fault matches. Of 9 probes it gets 2 wrong: "
                        "only false NOs.\n\n"
                        "  tempter replay out/wa-1 --submission 'a b.cpp' --time-limit 2\n\n"));
}

TEST(Reports, AFlakyRateIsNeverRoundedToNothingOrAll) {
  EXPECT_THAT(note_text({UnsteadyRuns{201, {{Verdict::RE, 1}}}}).message,
              testing::EndsWith("1 of 201 runs (under 1%)"));
  EXPECT_THAT(note_text({UnsteadyRuns{200, {{Verdict::WA, 146}, {Verdict::RE, 54}}}}).message,
              HasSubstr("in all 200 runs, but in different ways: WA in 146, RE in 54"));
}

TEST(Reports, UsersTextStaysTextInTheTerminal) { expect_inert(class_text(hostile_result())); }

TEST(Reports, UsersTextStaysTextInHtml) {
  const std::string page = html_report(hostile_result(), kHostile);
  expect_inert(page);
  EXPECT_THAT(page, HasSubstr("&quot;&lt;script&gt;&amp;"));
  EXPECT_EQ(page.find("<script"), page.rfind("<script"));
}

TEST(Reports, UsersTextStaysTextInCsv) {
  const std::string csv = csv_report(hostile_result());
  expect_inert(csv);
  EXPECT_THAT(csv, StartsWith("\uFEFFpath,language,verdict,"));
  EXPECT_THAT(csv, HasSubstr("\r\n\"'=1+1,\"\"<script>"));
  EXPECT_THAT(csv, Not(HasSubstr("\"=")));
  EXPECT_EQ(std::ranges::count(csv, '\n'), 3);
}

TEST(Reports, UsersTextStaysTextInJunitAndJson) {
  const WordedReport report = hostile_result().programs[0];
  const std::string xml = junit_report("check", {junit_case(report, false)}, 1);
  expect_inert(xml);
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(xml.c_str()));
  EXPECT_EQ(document.select_node("//testcase[failure/@type='RE']/@name").attribute().value(),
            printable(kHostile));
  expect_inert(submission_json(report).dump());
  EXPECT_EQ(json_string("\xD6\xD0.cpp"), "中.cpp");
}

}  // namespace
}  // namespace tempter
