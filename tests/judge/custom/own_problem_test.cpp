// The user's own problem, through the real command.
#include "tests/judge/custom/sum_problem.h"

namespace tempter {
namespace {

TEST_F(OwnProblem, AGrammarIsEnoughToFindShrinkStoreAndRepair) {
  write("minus.c", adder("a - b"));
  const RunResult run =
      tempter({"check", "wrong.c", "--no-explain", "--reference", "right.c", "--grammar", "sum.ctd",
               "--html", "page.html", "--csv", "rows.csv"});
  EXPECT_THAT(read("page.html"), HasSubstr("7 1"));
  EXPECT_THAT(read("rows.csv"), HasSubstr("7 1"));
  EXPECT_EQ(run.code, 1);
  EXPECT_THAT(run.output, HasSubstr("input    | 7 1\n  expected | 8\n  got      | 0\n"));
  EXPECT_THAT(run.output, HasSubstr("--reference right.c --grammar sum.ctd"));
  EXPECT_EQ(tempter({"replay", "tempter-out/findings", "--submission", "wrong.c", "--reference",
                     "right.c"})
                .code,
            1);
  EXPECT_EQ(tempter({"shrink", write("big.in", "29 17\n"), "--submission", "wrong.c", "--reference",
                     "right.c", "--grammar", "sum.ctd"})
                .output,
            "7 1\n");
  EXPECT_THAT(tempter({"fix", "minus.c", "--reference", "right.c", "--grammar", "sum.ctd"}).output,
              HasSubstr("+  printf(\"%d\\n\", a + b);"));
}

TEST_F(OwnProblem, GenAndValidateFollowTheGrammar) {
  const std::string input = tempter({"gen", "--grammar", "sum.ctd", "--seed", "3"}).output;
  EXPECT_EQ(tempter({"validate", "--grammar", "sum.ctd"}, input).code, 0);
  const RunResult refused = tempter({"validate", "--grammar", "sum.ctd"}, "1 31\n");
  EXPECT_EQ(refused.code, 1);
  EXPECT_EQ(refused.output,
            "stdin:1:3: '31' is not from 1 to 30, as INT(1,30,b) (sum.ctd:1) demands\n");
}

TEST_F(OwnProblem, WithoutAValidatorOnlyGeneratedInputConvicts) {
  write("late.c", adder("a > 6 && b > 3 ? 0 : a + b"));
  const Json report =
      checked({"late.c", "--reference", "right.c", "--generator", "gen.c"}, 1)["submissions"][0];
  EXPECT_THAT(report["counterexample"]["input"].get<std::string>(),
              testing::MatchesRegex("[789] 2[0-9]\n"));
  // It goes below the generator's values, and keeps the order that they all have.
  EXPECT_EQ(report["unvalidated_counterexample"]["input"], "7 8\n");
}

TEST_F(OwnProblem, AValidatorKeepsShrinkingLegal) {
  write("valid.c", adder("0", "return a >= 9 && a <= 30 && b >= 12 && b <= 30 ? 42 : 43;"));
  const Json result = checked(
      {"wrong.c", "--reference", "right.c", "--generator", "gen.c", "--validator", "valid.c"}, 1);
  EXPECT_EQ(result["submissions"][0]["counterexample"]["input"], "9 12\n");
  EXPECT_GT(result["problem"]["illegal_generated"], 0);
}

TEST_F(OwnProblem, AValidatorThatRefusesWhatTheGrammarWritesIsPointedOut) {
  write("never.c", adder("0", "return 43;"));
  const Json result = checked(
      {"right.c", "--reference", "right.c", "--grammar", "sum.ctd", "--validator", "never.c"}, 3);
  EXPECT_THAT(result["problem"]["warnings"].dump(),
              HasSubstr("inputs written by sum.ctd were illegal"));
}

TEST_F(OwnProblem, AGeneratorAndAValidatorMayBeInPython) {
  write("gen.py", "import sys\nprint(sys.argv[1], 1)\n");
  write("valid.py", "assert int(input().split()[0]) % 2 == 0, 'it is odd'\n");
  EXPECT_EQ(
      tempter({"gen", "--generator", "gen.py", "--validator", "valid.py", "--seed", "3"}).output,
      "4 1\n");
  EXPECT_THAT(tempter({"validate", "--validator", "valid.py"}, "3 1\n").output,
              HasSubstr("AssertionError: it is odd"));
}

TEST_F(OwnProblem, AGeneratorLeavesTheSandboxOnlyWhenAsked) {
  write("reads.py",
        fmt::format("print(open('{}').read(), end='')", write("kept.in", "1 2\n").string()));
  EXPECT_EQ(tempter({"gen", "--generator", "reads.py"}).code, 3);
  EXPECT_EQ(tempter({"gen", "--generator", "reads.py", "--no-sandbox"}).output, "1 2\n");
  write("same.py",
        fmt::format("assert input() + '\\n' == open('{}').read()", path("kept.in").string()));
  EXPECT_EQ(tempter({"validate", "--validator", "same.py"}, "1 2\n").code, 1);
  EXPECT_EQ(tempter({"validate", "--validator", "same.py", "--no-sandbox"}, "1 2\n").code, 0);
  EXPECT_EQ(tempter({"gen", "--no-sandbox"}).code, 2);
}

TEST_F(OwnProblem, AnInputOnWhichTheCheckerFailsConvictsNobody) {
  write("picky.c",
        "#include <stdio.h>\nint main(int n, char** v) { int right, got = 0;\n"
        "  fscanf(fopen(v[2], \"r\"), \"%d\", &right); scanf(\"%d\", &got);\n"
        "  return right < 12 ? 1 : right == got ? 42 : 43; }\n");
  const Json result = checked(
      {"wrong.c", "--reference", "right.c", "--grammar", "sum.ctd", "--checker", "picky.c"}, 1);
  EXPECT_EQ(result["submissions"][0]["counterexample"]["expected"], "12\n");
  EXPECT_THAT(result["problem"]["warnings"].dump(),
              HasSubstr("the checker fails with the reference's own answer"));
}

TEST_F(OwnProblem, AFailingReferenceIsNeverTheSubmissionsFault) {
  write("crash.c", adder("a + b", "if (a > 4) abort();"));
  const Json disputed = checked(
      {"right.c", "--reference", "wrong.c", "--reference", "right.c", "--grammar", "sum.ctd"}, 3);
  EXPECT_EQ(disputed["submissions"][0]["verdict"], "JE");
  EXPECT_EQ(disputed["problem"]["findings"][0]["input"], "7 1\n");
  const Json crashed = checked({"right.c", "--reference", "crash.c", "--grammar", "sum.ctd"}, 3);
  EXPECT_EQ(crashed["submissions"][0]["verdict"], "JE");
  EXPECT_EQ(crashed["problem"]["findings"][0]["input"], "5 1\n");
  EXPECT_EQ(
      tempter({"fuzz", "--reference", "right.c", "--reference", "wrong.c", "--grammar", "sum.ctd"})
          .code,
      1);
}

TEST_F(OwnProblem, ARunThatComparedNothingIsNoPass) {
  write("stuck.c", adder("0", "for (;;) {}"));
  write("one.ctd", "STRING(\"1 1\") NEWLINE");
  const Json result = checked({"right.c", "--reference", "stuck.c", "--grammar", "one.ctd"}, 3);
  EXPECT_EQ(result["problem"]["too_slow_for_reference"], 1);
}

TEST_F(OwnProblem, AFolderOfTestsIsJudgedByItsChecker) {
  write("tests/1.in", "7 2\r\n");
  write("tests/1.out", "9\r\n");
  write("odd.c", adder("a + b + 2"));
  write("parity.c",
        "#include <stdio.h>\nint main(int n, char** v) { int right, got;\n"
        "  fscanf(fopen(v[2], \"r\"), \"%d\", &right); scanf(\"%d\", &got);\n"
        "  return (right - got) % 2 == 0 ? 42 : 43; }\n");
  write("wordy.c", adder("a + b", R"(printf("%3000000s", "");)"));
  EXPECT_EQ(tempter({"check", "wordy.c", "--problem", "tests", "--checker", "parity.c"}).code, 0);
  const Json result =
      checked({"odd.c", "wrong.c", "--problem", "tests", "--checker", "parity.c"}, 1);
  EXPECT_EQ(result["submissions"][0]["verdict"], "AC");
  EXPECT_EQ(result["submissions"][1]["verdict"], "WA");
  EXPECT_EQ(result["problem"]["only_given_tests"], true);
  EXPECT_EQ(checked({"odd.c", "--problem", "tests", "--checker", "right.c"},
                    3)["submissions"][0]["verdict"],
            "JE");
}

TEST_F(OwnProblem, TheWrongAnswersOfTheShippedProblemsAreFound) {
  for (const std::string name : {"best-run", "longest-path", "walled-maze"}) {
    const Json result =
        checked({shipped(name + "/submissions/wrong_answer"), "--problem", shipped(name)}, 1);
    for (const Json& report : result["submissions"]) {
      EXPECT_EQ(report["verdict"], "WA") << report["path"];
      EXPECT_LT(report["counterexample"]["input"].get<std::string>().size(), 60U) << report["path"];
    }
  }
}

}  // namespace
}  // namespace tempter
