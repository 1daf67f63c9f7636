#include "fuzz/check/check.h"
#include "oracle/geometry.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

const Json& expectations() {
  static const Json all = Json::parse(read_file(example("expected.json")));
  return all;
}

std::vector<std::string> example_names() {
  std::vector<std::string> names;
  for (const fs::path& file : files_below(example(""))) {
    if (file.extension() != ".json") names.push_back(file.filename());
  }
  return names;
}

class Example : public testing::TestWithParam<std::string> {};

TEST_P(Example, GetsItsVerdictDiagnosisAndNotes) {
  const Json& expected = expectations().at(GetParam());
  const SubmissionReport report =
      check_submissions(collect_submissions({example(GetParam())}), {}, no_progress).reports.at(0);
  ASSERT_EQ(name_of(report.verdict), expected["verdict"].get<std::string>())
      << report.summary << report.compiler_message;
  EXPECT_EQ(report.diagnosis != nullptr ? Json(report.diagnosis->name) : Json(),
            expected["diagnosis"]);
  Json notes = Json::array();
  for (const Note& note : report.notes) {
    if (note.kind != kIncomplete && note.kind != kSlow)
      notes.push_back(note.kind);  // those depend on the machine
  }
  EXPECT_EQ(notes, expected["notes"]);

  const Cases cases = report.counterexample.value_or(Counterexample()).cases;
  EXPECT_EQ(cases.empty(), report.verdict == Verdict::AC || report.verdict == Verdict::CE);
  EXPECT_TRUE(std::ranges::all_of(cases, is_legal));
  if (expected.contains("cells")) {
    EXPECT_THAT(cases, ElementsAre(testing::Property(&Maze::cells, expected["cells"].get<int>())));
  }
  EXPECT_EQ(cases.size(), expected.value("sequence", cases.size()));
}

INSTANTIATE_TEST_SUITE_P(Submissions, Example, testing::ValuesIn(example_names()),
                         [](const auto& instance) {
                           std::string name = instance.param;
                           std::ranges::replace(name, '.', '_');
                           return name;
                         });

}  // namespace
}  // namespace tempter
