#include "judge/tasks/inspection.h"

#include "judge/maze/maze_problem.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

class Explanations : public InFolder {
 protected:
  Json explained(const fs::path& file) const {
    return tempter_json({"check", file, "--max-side", "3"}, 1)["submissions"][0];
  }
};

TEST_F(Explanations, TheReportGivesTheLineTheReasonTheRepairAndTheNextCommand) {
  write("amy.cpp", accepted_with("wall > t", "wall - 1 > t"));
  const std::string text =
      tempter({"check", "amy.cpp", "--max-side", "3", "--html", "a.html"}).output;
  EXPECT_THAT(text, StartsWith("amy.cpp  WA  says NO "));
  EXPECT_THAT(text, HasSubstr("\n  Why: line 31 "));
  EXPECT_THAT(text, HasSubstr("\n  31 | bool yes = n * m - wall - 1 > t"));
  EXPECT_THAT(text, HasSubstr("\n  -  bool yes = n * m - wall - 1 > t"));
  EXPECT_THAT(text, HasSubstr("\n  tempter fix amy.cpp --write fixed.cpp\n"));
  EXPECT_THAT(
      read("a.html"),
      testing::ContainsRegex("<mark><span>31</span><code> *bool yes = n . m - wall - 1 &gt; t"));
}

TEST_F(Explanations, TheSourceOutranksALookAlikeWhichStaysInTheJson) {
  const Json report = explained(write("a.cpp", accepted_with("step == t", "step <= t")));
  EXPECT_THAT(report["cause"]["lines"], ElementsAre(10));
  EXPECT_THAT(report["repair"]["diff"].get<std::string>(),
              HasSubstr("+  if (x == dx && y == dy) return step == t;"));
  EXPECT_NE(report["diagnosis"], nullptr);
  EXPECT_THAT(report["explanation"].dump(), Not(HasSubstr("Behaves like")));
}

TEST_F(Explanations, FreopenIsBlamedOnlyIfItIsTheCause) {
  EXPECT_THAT(explained(example("live_freopen.cpp"))["cause"]["lines"], ElementsAre(21));
  const std::string guarded = accepted_with(
      "int main() {",
      "int main() {\n#ifdef LOCAL\nfreopen(\"in\", \"r\", stdin);\n#endif\nreturn 0;");
  EXPECT_THAT(explained(write("a.cpp", guarded))["cause"]["lines"], Not(testing::Contains(22)));
}

TEST_F(Explanations, WithNoEvidenceOneLineSaysSoAndTheVerdictStands) {
  // gcc takes a nested function, and clang does not.
  const Json report =
      explained(write("a.c", "int main() { int zero() { return 0; } return zero(); }"));
  EXPECT_EQ(report["verdict"], "WA");
  EXPECT_EQ(report["cause"], nullptr);
  EXPECT_THAT(report["explanation"].dump(), HasSubstr("could not parse the source"));
}

TEST_F(Explanations, AnErrorWhileExplainingChangesNoVerdict) {
  struct Broken : Inspection {
    using Inspection::Inspection;
    void add_evidence(SubmissionReport& /*report*/) override { throw std::out_of_range("a bug"); }
  };
  const auto program = build("a.c", "int main() { return 0; }");
  const MazeProblem problem(2);
  SubmissionReport report = report_on(*program, check_program(*program, Plan(problem, 0), {}));
  Broken(*program, problem).find_causes(report);
  EXPECT_EQ(report.check.verdict, Verdict::WA);
  EXPECT_EQ(report.explanation.reading, Explanation::Reading::Read);
}

TEST_F(Explanations, AHintLevelShowsNoSentenceOfAHigherOne) {
  write("a.cpp", accepted_with("int sx = 0, sy = 0, wall = 0;", "static int sx, sy, wall;"));
  write("b.cpp", read_file(example("live_freopen.cpp")));
  const auto shown = [&](const char* level) {
    return tempter({"check", "a.cpp", "b.cpp", "--max-side", "3", "--hints", level}).output;
  };
  using testing::AllOf;
  const auto inference = HasSubstr("So something");
  const auto cure = HasSubstr("print to standard");
  EXPECT_THAT(shown("fix"), AllOf(inference, cure));
  EXPECT_THAT(shown("line"), AllOf(inference, Not(cure)));
  EXPECT_THAT(shown("maze"), AllOf(HasSubstr("this sequence"), Not(inference), Not(cure)));
}

}  // namespace
}  // namespace tempter
