// What is left out of a check shows beside the verdict, and a broken tool gives none.
#include <fmt/ranges.h>

#include "tests/judge/custom/sum_problem.h"

namespace tempter {
namespace {

/// Reads n and then n numbers, and prints n.
std::string counter(std::string_view before) {
  return fmt::format(
      "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ int n, x; scanf(\"%d\", "
      "&n);\n{}\n"
      "for (int i = 0; i < n; i++) scanf(\"%d\", &x);\nprintf(\"%d\\n\", n); return 0; }}\n",
      before);
}

std::string verdict_in(const Json& result) { return result["submissions"][0]["verdict"]; }

TEST_F(OwnProblem, InputsThatTheReferenceCannotAnswerStillHoldTheLimits) {
  write("list.ctd", "INT(1,2000,n) NEWLINE REP(n,SPACE) INT(0,9) END NEWLINE\n");
  write("brute.c", counter("while (n > 500) {}"));
  write("class/crashes.c", counter("if (n > 1500) abort();"));
  write("class/right.c", counter(""));
  const Json result =
      checked({"class", "--reference", "brute.c", "--grammar", "list.ctd", "--html", "a.html",
               "--csv", "a.csv", "--junit", "a.xml", "--sarif", "a.sarif"},
              1);
  EXPECT_EQ(verdict_in(result), "RE");
  EXPECT_THAT(result["submissions"][0]["counterexample"]["input"].get<std::string>(),
              StartsWith("1501\n"));
  EXPECT_EQ(result["submissions"][1]["verdict"], "AC");
  EXPECT_EQ(result["submissions"][1]["partly_checked"], true);

  const RunResult again = tempter({"check", "class/right.c", "--no-explain", "--reference",
                                   "brute.c", "--grammar", "list.ctd"});
  for (const std::string& report :
       {again.output, read("a.html"), read("a.csv"), read("a.xml"), read("a.sarif")})
    EXPECT_THAT(report, HasSubstr("Run only for crashes, time and memory"));
}

TEST_F(OwnProblem, AReferenceThatRecursesTooDeepHasFailed) {
  write("deep.py", "def f(n): return f(n)\nf(0)\n");
  const Json result = checked({"right.c", "--reference", "deep.py", "--grammar", "sum.ctd"}, 3);
  EXPECT_EQ(result["problem"]["too_slow_for_reference"], 0);
  EXPECT_EQ(result["problem"]["findings"][0]["kind"], "crash");
}

TEST_F(OwnProblem, ABrokenToolGivesNoVerdict) {
  write("silent.c", "int main(void) { return 0; }\n");
  write("always.c", "int main(void) { return 42; }\n");
  write("three.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char** v) { printf(\"%d 1\\n\", "
        "1 + atoi(v[1]) % 3); return 0; }\n");
  const auto obstacle = [&](std::vector<std::string> tools) -> std::string {
    tools.insert(tools.begin(), "wrong.c");
    return checked(tools, 3)["submissions"][0]["summary"];
  };
  EXPECT_THAT(obstacle({"--reference", "silent.c", "--grammar", "sum.ctd"}),
              HasSubstr("prints nothing"));
  EXPECT_THAT(obstacle({"--reference", "right.c", "--grammar", "sum.ctd", "--checker", "always.c"}),
              HasSubstr("accepts even nonsense"));
  EXPECT_THAT(obstacle({"--reference", "right.c", "--generator", "three.c"}),
              HasSubstr("only 3 different inputs"));
  EXPECT_THAT(tempter({"check", "wrong.c", "--reference", "right.c", "--grammar", "sum.ctd",
                       "--float-tolerance", "1e6"})
                  .errors,
              HasSubstr("accepts nearly any number"));
}

TEST_F(OwnProblem, AValidatorConvictsOnlyOnWhatItMeansToCallLegal) {
  write("tests/1.in", "7 2\n");
  write("tests/1.ans", "9\n");
  write("positive.c", adder("a > 0 && b > 0 ? a + b : 0"));
  write("lax.c", "int main(void) { return 0; }\n");
  write("icpc.c", adder("0", "return a > 0 && a < 9 && b > 0 && b < 9 ? 42 : 0;"));
  const auto with = [&](const char* validator) {
    return checked(
        {"positive.c", "--problem", "tests", "--reference", "right.c", "--validator", validator},
        0)["submissions"][0];
  };
  EXPECT_THAT(with("lax.c")["left_out"].dump(), HasSubstr("accepts even nonsense"));
  EXPECT_GT(with("icpc.c")["cases"], 20);
}

TEST_F(OwnProblem, APackageWithoutATimeLimitTakesItFromItsSolutions) {
  write("p/problem.yaml", "limits: {time_multiplier: 4}\n");
  write("p/data/secret/1.in", "1 1\n");
  write("p/data/secret/1.ans", "2\n");
  write("p/submissions/accepted/a.c",
        "#include <time.h>\n" + adder("a + b", "while (clock() < 0.3 * CLOCKS_PER_SEC) {}"));
  write("endless.c", adder("0", "for (;;) {}"));
  const Json result = checked({"endless.c", "--problem", "p"}, 1);
  EXPECT_EQ(verdict_in(result), "TLE");
  EXPECT_EQ(result["problem"]["derived_time_limit"], 2);
}

TEST_F(OwnProblem, TheCheckerIsAskedAboutAnAnswerFileToo) {
  write(
      "p/problem.yaml",
      "problem_format_version: 2025-09\nlimits: {time_limit: 1}\nconstants: {yes: {value: 42}}\n");
  write("p/data/secret/1.in", "1 1\n");
  write("p/data/secret/1.ans", "");
  write("p/output_validator/__init__.py", "");
  write("p/output_validator/codes.py", "RIGHT = {{yes.value}}\n");
  write("p/output_validator/__main__.py",
        "import sys, codes\nsys.exit(codes.RIGHT if sys.stdin.read() == '2\\n' else 43)\n");
  write("silent.c", "int main(void) { return 0; }\n");
  EXPECT_EQ(verdict_in(checked({"silent.c", "--problem", "p"}, 1)), "WA");
  EXPECT_EQ(verdict_in(checked({"right.c", "--problem", "p"}, 0)), "AC");
  write("p/output_validator/run", "#!/bin/sh\n");
  EXPECT_THAT(tempter({"check", "right.c", "--problem", "p"}).errors,
              HasSubstr("output_validator/run: "));
}

TEST_F(OwnProblem, AToolMayHaveSeveralSourcesAndShareAHeader) {
  write("p/problem.yaml", "limits: {time_limit: 1}\n");
  write("p/data/secret/1.in", "1 1\n");
  write("p/common/codes.h", "static int legal = 42;\n");
  write("p/input_validators/v/a.c",
        "#include \"codes.h\"\nint main(void) { return judge() ? legal : 43; }\n");
  write("p/input_validators/v/b.c",
        "#include \"../../common/codes.h\"\nint judge(void) { return getchar() == '1'; }\n");
  write("p/input_validators/v.py.bak", "#!/usr/bin/python3\nbroken(\n");
  fs::create_symlink("../../common/codes.h", path("p/input_validators/v/codes.h"));
  EXPECT_EQ(tempter({"validate", "--problem", "p"}, "1 1\n").code, 0);
  EXPECT_EQ(tempter({"validate", "--problem", "p"}, "2 1\n").code, 1);
  write("p/input_validators/w.c", "broken(\n");
  EXPECT_THAT(tempter({"check", "right.c", "--problem", "p"}).errors,
              HasSubstr("w.c: does not compile"));
}

TEST_F(OwnProblem, ATestlibCheckerGetsItsOwnArguments) {
  write("tests/1.in", "7 2\n");
  write("tests/1.ans", "1\n");
  write(
      "odd.c",
      "#include <stdio.h>\nvoid registerTestlibCmd() {}\nint main(int n, char** v) { int got = 0;\n"
      "  fscanf(fopen(v[2], \"r\"), \"%d\", &got); return got % 2 == 1 ? 0 : 1; }\n");
  const Json result =
      checked({"right.c", "wrong.c", "--problem", "tests", "--checker", "odd.c"}, 1);
  EXPECT_EQ(verdict_in(result), "AC");
  EXPECT_EQ(result["submissions"][1]["verdict"], "WA");
}

TEST_F(OwnProblem, AGrammarFromAPipeGetsNoStoredResult) {
  const auto status_with = [&](const std::string& grammar) {
    Command command = tempter_command({"check", "wrong.c", "--no-explain", "--reference", "right.c",
                                       "--grammar", "<(echo \"$0\")"});
    command.arguments = {"/bin/bash", "-c",
                         fmt::format("exec {}", fmt::join(command.arguments, " ")), grammar};
    return run(command).code;
  };
  EXPECT_EQ(status_with("INT(1,2) SPACE INT(1,2) NEWLINE"), 0);
  EXPECT_EQ(status_with("INT(7,8) SPACE INT(1,2) NEWLINE"), 1);
}

}  // namespace
}  // namespace tempter
