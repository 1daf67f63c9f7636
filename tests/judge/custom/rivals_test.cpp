#include "judge/custom/packages/test_names.h"
#include "tests/judge/custom/sum_problem.h"

namespace tempter {
namespace {

class Rivals : public OwnProblem {
 protected:
  Rivals() {
    write("samples/in1.txt", "3 20\r\n");
    write("samples/ans1.txt", "23\r\n");
    write("samples/in2.txt", "25 2 \n\n");
    write("samples/ans2.txt", "27\n");
    write("equal.c", adder("a == b ? 0 : a + b"));
    write("right.py", "print(sum(map(int, input().split())))\n");
  }

  Json fuzzed(std::vector<std::string> arguments, int status) const {
    arguments.insert(arguments.begin(), {"fuzz", "--seed", "1"});
    return tempter_json(std::move(arguments), status);
  }
};

TEST_F(Rivals, SamplesAloneShowTheSmallestDisagreementWhichIsReplayedAndResumed) {
  const Json report = fuzzed({"equal.c", "right.py", "--problem", "samples"}, 1);
  EXPECT_EQ(report["guessed"], true);
  ASSERT_EQ(report["findings"].size(), 1U);
  const Json& finding = report["findings"][0];
  EXPECT_EQ(finding["input"], "2 2\n");
  EXPECT_EQ(finding["outputs"][0]["paths"], Json({"equal.c"}));
  EXPECT_EQ(finding["outputs"][1]["output"], "4\n");
  EXPECT_FALSE(report.contains("submission"));

  const auto replayed = [&](const char* first, const char* option, int status) {
    return tempter_json({"replay", finding["path"], "--submission", first, option, "right.py",
                         "--problem", "samples"},
                        status);
  };
  EXPECT_EQ(replayed("equal.c", "--submission", 1)["findings"][0]["signature"],
            finding["signature"]);
  EXPECT_EQ(replayed("equal.c", "--reference", 1)["findings"][0]["signature"],
            finding["signature"]);
  EXPECT_TRUE(replayed("right.c", "--submission", 0)["findings"].empty());
  EXPECT_EQ(fuzzed({"equal.c", "right.py", "--problem", "samples", "--known", "tempter-out"},
                   0)["known_findings"]
                .size(),
            1U);
}

TEST_F(Rivals, RightProgramsAgreeAndWhatAReferenceCannotReadIsDropped) {
  write("fussy.c", adder("a + b", "if (a == b) abort();"));
  const Json report =
      fuzzed({"equal.c", "--reference", "fussy.c", "--problem", "samples", "--time", "1"}, 0);
  EXPECT_GT(report["cases"], 20);
}

TEST_F(Rivals, DifferentFaultsInAFolderAreKeptApart) {
  write("class/a.c", adder("a + b"));
  write("class/b.c", adder("b + a"));
  write("class/c.c", adder("a > 6 ? 0 : a + b"));
  write("class/d.c", adder("a + b", "if (b == 9) abort();"));
  write("class/e.c", "int main( {");
  const Json report = fuzzed({"class", "--grammar", "sum.ctd"}, 1);
  EXPECT_EQ(report["guessed"], false);
  std::set<std::string> inputs;
  for (const Json& finding : report["findings"]) inputs.insert(finding["input"]);
  EXPECT_THAT(inputs, ElementsAre("1 9\n", "7 1\n"));
  EXPECT_THAT(report["warnings"].dump(), HasSubstr("class/e.c: does not compile"));
}

TEST_F(Rivals, CoverageLeadsToAValueThatChanceWouldNeverDraw) {
  write("wide.ctd", "INT(1,10^9,a) SPACE INT(1,10^9,b) NEWLINE\n");
  write("needle.c", adder("a + b", "if (a == 738291) if (b == 5550123) b = 0;"));
  EXPECT_EQ(fuzzed({"needle.c", "right.c", "--grammar", "wide.ctd"}, 1)["findings"][0]["input"],
            "738291 5550123\n");
}

TEST_F(Rivals, OnTheMazeTheyNeedNoOption) {
  const Json report = fuzzed({source_path("corpus/submissions/accepted.cpp"),
                              source_path("corpus/submissions/count_cut_too_eager.cpp")},
                             1);
  EXPECT_THAT(report["findings"][0]["input"].get<std::string>(), testing::StartsWith("2 2 "));
}

TEST_F(Rivals, ProgramsThatAllFailASampleDoNotPass) {
  write("samples/ans2.txt", "28\n");
  const Json report = fuzzed({"right.c", "right.py", "--problem", "samples", "--time", "0.5"}, 1);
  EXPECT_EQ(report["findings"][0]["outputs"][1]["paths"], Json({"the given answer"}));
}

TEST_F(Rivals, InferPrintsAGrammarThatReadsTheSamplesAndBadSamplesAreNamed) {
  write("guess.ctd", tempter_json({"infer", "samples"}, 0)["grammar"].get<std::string>());
  write("1.in", "3 20\n");
  EXPECT_EQ(tempter_json({"validate", "1.in", "--grammar", "guess.ctd"}, 0)["legal"], true);
  write("empty/notes.md", "");
  EXPECT_THAT(tempter({"infer", "empty"}).errors, HasSubstr("empty: holds no test"));
  write("odd/1.in",
        "a b c\nd\ne f g h i\nj k\nl m n o\np\nq r s\nt u\nv w x y z a\nb\nc d\ne f g\n");
  write("odd/2.in", "x y\n");
  EXPECT_THAT(tempter({"infer", "odd"}).errors, HasSubstr("odd/2.in: no form fits"));
}

TEST_F(Rivals, RustGoAndPyPyGetVerdictsAndShrinking) {
  write("class/a.rs",
        "fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();\n"
        "let v: Vec<i32> = s.split_whitespace().map(|x| x.parse().unwrap()).collect();\n"
        "println!(\"{}\", if v[0] > 6 { 0 } else { v[0] + v[1] }); }\n");
  write("class/b.go",
        "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); if a > 6 { a "
        "= -b }; fmt.Println(a + b) }\n");
  write("class/c.py",
        "#!/usr/bin/env pypy3\nimport __pypy__\na, b = map(int, input().split())\nprint(0 if a > 6 "
        "else a + b)\n");
  const Json report = checked({"class", "--reference", "right.c", "--grammar", "sum.ctd"}, 1);
  std::vector<std::string> languages;
  for (const Json& each : report["submissions"]) {
    languages.push_back(each["language"]);
    EXPECT_EQ(each["counterexample"]["input"], "7 1\n") << each["path"];
  }
  EXPECT_THAT(languages, ElementsAre("Rust", "Go", "PyPy"));
}

TEST_F(Rivals, WithoutAReferenceOnlyTheLimitsHoldAndTheReportSaysSo) {
  write("crash.c", adder("a + b", "if (b > 8) abort();"));
  const Json report = tempter_json({"check", "crash.c", "wrong.c", "--grammar", "sum.ctd"}, 1);
  EXPECT_EQ(report["submissions"][0]["counterexample"]["input"], "1 9\n");
  EXPECT_TRUE(report["submissions"][0]["repair"].is_null());
  EXPECT_EQ(report["submissions"][1]["partly_checked"], true);
  EXPECT_THAT(report["submissions"][1]["summary"].get<std::string>(),
              HasSubstr("no answer was compared"));
}

TEST_F(Rivals, AShrunkCrashHasTheSameSignalAndLine) {
  write("two.c", adder("a + b",
                       "if (a == 1) abort();\n  if (a == 2) *(volatile int*)0 = 1;\n  if (a > 9) "
                       "*(volatile int*)0 = 2;"));
  write("big.in", "25 25\n");
  EXPECT_EQ(tempter_json({"shrink", "big.in", "--submission", "two.c", "--reference", "right.c",
                          "--grammar", "sum.ctd"},
                         0)["input"],
            "10 1\n");
}

TEST_F(Rivals, AConfigFileGivesFlagsHeadersFilesAndGeneratorArguments) {
  write("p/lib/mine/add", "static int add(int a, int b) { return a > LIMIT ? 0 : a + b; }\n");
  write("usaco.c", "#include <mine/add>\n" + adder("add(a, b)"));
  std::string source = read("usaco.c");
  replace_all(source, "int a, b;",
              R"(int a, b; freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);)");
  write("usaco.c", source);
  write("p/gen.py", "import sys\nprint(int(sys.argv[2][7:]) % 9 + 1, sys.argv[1][4:])\n");
  write("p/tempter.cfg",
        "\xEF\xBB\xBF# the sum\r\nreference = ../right.c\r\n--generator gen.py\r\ngenerator-args = "
        "--b=17 --seed={seed}\r\n"
        "include=lib\r\ncxxflags = -DLIMIT=8\r\nFile-IO = sum\r\nno-cache\r\nshard = 1/1\r\n");
  EXPECT_EQ(checked({"usaco.c", "--config", "p/tempter.cfg"},
                    1)["submissions"][0]["counterexample"]["input"],
            "9 17\n");
  write("bad.cfg", "strict = true\nrefrence = a.c\n");
  EXPECT_THAT(tempter({"check", "usaco.c", "--config", "bad.cfg"}).errors,
              HasSubstr("bad.cfg:2: there is no option refrence; did you mean 'reference'?"));
}

TEST_F(Rivals, TheConventionOfACheckerIsFoundByTryingIt) {
  write("checker.py",
        "import sys\n_, output, answer = (open(name).read() for name in sys.argv[1:4])\n"
        "sys.exit(0 if output.strip().lstrip('-') == answer.strip() else 1)\n");
  write("negative.c", adder("-a - b"));
  write("zero.c", adder("0"));
  const Json report =
      checked({"negative.c", "zero.c", "--problem", "samples", "--checker", "checker.py"}, 1);
  EXPECT_EQ(report["submissions"][0]["verdict"], "AC");
  EXPECT_EQ(report["submissions"][1]["verdict"], "WA");
}

TEST(TestNames, ThoseOfTheCommonToolsArePaired) {
  for (const auto& [input, answer] : std::vector<std::pair<fs::path, fs::path>>{
           {"t/1.in", "t/1.out"},
           {"t/sample-1.IN", "t/sample-1.Ans"},
           {"t/in1.txt", "t/ans1.txt"},
           {"t/01", "t/01.a"},
           {"t/input1.txt", "t/output1.txt"},
           {"t/input/input00.txt", "t/output/output00.txt"},
           {"t/in/3.txt", "t/out/3.txt"},
           {"t/sum.in.2", "t/sum.out.2"},
           {"t/sample_input_1.txt", "t/sample_output_1.txt"}}) {
    const auto tests =
        custom::tests_among({"t/main.cpp", "t/bin.txt", answer, input, "t/notes in class.txt"});
    ASSERT_EQ(tests.size(), 1U) << input;
    EXPECT_EQ(std::pair(tests[0].input, tests[0].answer), std::pair(input, answer));
  }
}

}  // namespace
}  // namespace tempter
