#include <pugixml.hpp>

#include "base/encoding.h"
#include "cli/report/csv.h"
#include "cli/report/html.h"
#include "cli/report/json.h"
#include "cli/report/junit.h"
#include "cli/report/submission_text.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

constexpr const char* kHostile = "=1+1,\"<script>&\x1b[2J\xFF\n";

CheckResult hostile_result() {
  SubmissionReport report{.path = kHostile,
                          .verdict = Verdict::RE,
                          .summary = kHostile,
                          .counterexample = Counterexample{Cases(1), {true}, kHostile, kHostile},
                          .explanation = {kHostile},
                          .compiler_message = kHostile,
                          .notes = {{kPortability, kHostile, {}}},
                          .finding = Finding{.folder = kHostile}};
  return {{report}, {{kHostile, "not a program"}}, {}, 1};
}

void expect_inert(const std::string& text) {
  EXPECT_TRUE(is_utf8(text));
  EXPECT_THAT(text, Not(HasSubstr("\x1b")));
}

TEST(Reports, TheTextReadsCauseEvidenceNextCommand) {
  const SubmissionReport report{
      .path = "a b.cpp",
      .verdict = Verdict::WA,
      .summary = "says NO where a path exists",
      .counterexample = Counterexample{{maze_of("2 2 3 SD/..")}, {true}, "NO\n", ""},
      .explanation = {"The cause."},
      .finding = Finding{.folder = "out/wa-1"}};
  EXPECT_THAT(
      submission_text(report, " --time-limit 2"),
      testing::EndsWith("  says NO where a path exists\n\n"
                        "  2 2 3      S D      expected YES\n  SD         1 2      got      NO\n  "
                        "..\n\n  The cause.\n\n"
                        "  tempter replay out/wa-1 --submission 'a b.cpp' --time-limit 2\n\n"));
}

TEST(Reports, UsersTextStaysTextInTheTerminal) {
  expect_inert(check_text(hostile_result(), false, ""));
}

TEST(Reports, UsersTextStaysTextInHtml) {
  const std::string page = html_report(hostile_result(), "", kHostile);
  expect_inert(page);
  EXPECT_THAT(page, HasSubstr("&quot;&lt;script&gt;&amp;"));
  EXPECT_EQ(page.find("<script"), page.rfind("<script"));
}

TEST(Reports, UsersTextStaysTextInCsv) {
  const std::string csv = csv_report(hostile_result().reports);
  expect_inert(csv);
  EXPECT_THAT(csv, StartsWith("\uFEFFpath,language,verdict,"));
  EXPECT_THAT(csv, HasSubstr("\r\n\"'=1+1,\"\"<script>"));
  EXPECT_THAT(csv, Not(HasSubstr("\"=")));
  EXPECT_EQ(std::ranges::count(csv, '\n'), 2);
}

TEST(Reports, UsersTextStaysTextInJunitAndJson) {
  const SubmissionReport report = hostile_result().reports[0];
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
