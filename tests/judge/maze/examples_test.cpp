#include "base/scan.h"
#include "cli/report/words/note_text.h"
#include "cli/report/words/report_words.h"
#include "judge/maze/cases.h"
#include "judge/maze/maze_problem.h"
#include "judge/tasks/class_check.h"
#include "oracle/geometry.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

void expect_as_listed(const SubmissionReport& report, const Json& expected) {
  ASSERT_EQ(name_of(report.check.verdict), expected["verdict"].get<std::string>())
      << summary_of(report) << report.compiler_message;
  EXPECT_EQ(report.diagnosis.fault != nullptr ? Json(report.diagnosis.fault->name) : Json(),
            expected["diagnosis"]);
  Json notes = Json::array();
  for (const Note& note : report.check.notes) {
    if (note.kind() != NoteKind::Incomplete && note.kind() != NoteKind::Slow)
      notes.push_back(name_of(note.kind()));  // those depend on the machine
  }
  EXPECT_EQ(notes, expected["notes"]);

  const Cases cases = mazes_in(report.check.failure.value_or(Failure()).test.cases);
  EXPECT_EQ(cases.empty(),
            report.check.verdict == Verdict::AC || report.check.verdict == Verdict::CE);
  EXPECT_TRUE(std::ranges::all_of(cases, is_legal));
  if (expected.contains("cells")) {
    EXPECT_THAT(cases, ElementsAre(testing::Property(&Maze::cells, expected["cells"].get<int>())));
  }
  EXPECT_EQ(cases.size(), expected.value("sequence", cases.size()));
}

/// A few programs to a test, as those of one check share the making of its cases.
constexpr int kExampleGroups = 4;
class Examples : public testing::TestWithParam<int> {};

TEST_P(Examples, EachGetsItsVerdictDiagnosisAndNotes) {
  const Json listed = Json::parse(read_file(example("expected.json")));
  const auto listed_for = [&](const fs::path& file) { return listed.at(file.filename().string()); };
  SubmissionList group = collect_submissions({example("")});
  ASSERT_EQ(group.programs.size(), listed.size());
  // What is listed for these shows on small mazes too, and the large ones take most of the time.
  const auto needs_only_small_mazes = [&](const Submission& program) {
    return listed_for(program.name)["verdict"] == "AC" && !has_text(program.name, "accepted.") &&
           !has_text(program.name, ".java");
  };
  const bool is_small_group = GetParam() == 0;
  int index = 0;
  std::erase_if(group.programs, [&](const Submission& program) {
    return GetParam() != (needs_only_small_mazes(program) ? 0 : 1 + index++ % (kExampleGroups - 1));
  });
  const MazeProblem problem(is_small_group ? 4 : limits::kMaxLegalSide);
  for (const SubmissionReport& report :
       check_submissions(group, problem, {.explains = false}, no_progress).reports) {
    SCOPED_TRACE(report.path);
    expect_as_listed(report, listed_for(report.path));
  }
}

INSTANTIATE_TEST_SUITE_P(Submissions, Examples, testing::Range(0, kExampleGroups));

}  // namespace
}  // namespace tempter
