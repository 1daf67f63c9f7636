#include "base/scan.h"
#include "judge/intake/archive.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

class Checks : public InFolder {
 protected:
  Json check_source(const std::string& source, int status,
                    std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"check", write("a.cpp", source), "--no-explain"});
    return tempter_json(flags, status)["submissions"][0];
  }
};

TEST_F(Checks, ACutThatOnlyLongWalksMeetIsCaught) {
  const Json report = check_source(accepted_with("spare < 0 ||", "spare < 0 || spare > 30 ||"), 1);
  EXPECT_THAT(report["counterexample"]["input"].get<std::string>(), StartsWith("6 6 3"));
}

TEST_F(Checks, ASearchThatGivesUpIsCaught) {
  std::string source =
      accepted_with("  int spare", "  if (++nodes > 300000) return false;\nint spare");
  replace_all(source, "bool yes =", "nodes = 0;\nbool yes =");
  EXPECT_EQ(check_source("int nodes;\n" + source, 1)["verdict"], "WA");
}

TEST_F(Checks, ACaseThatStallsTheProgramAfterAnotherIsTleAndReplays) {
  const Json report = check_source(accepted_with("bool yes =", R"(
      static volatile bool armed;
      bool is_open = wall == 0 && sx + sy == 0;
      if (is_open && n == 3 && m == 3 && t == 8 && dx == 2 && dy == 2) armed = true;
      while (armed && is_open && n == 2 && m == 4 && t == 3 && dx == 0 && dy == 3) {}
      bool yes =)"),
                                   1, {"--max-side", "4"});
  EXPECT_EQ(report["verdict"], "TLE");
  EXPECT_EQ(report["counterexample"]["input"], "3 3 8\nS..\n...\n..D\n2 4 3\nS..D\n....\n0 0 0\n");
  EXPECT_EQ(tempter({"replay", report["finding"], "--submission", "a.cpp"}).code, 1);
}

TEST_F(Checks, TheParityLessonIsOnlyForAProgramThatNeedsIt) {
  const auto page_for = [&](const std::string& source) {
    EXPECT_EQ(
        check_source(source, 1,
                     {"--html", "a.html", "--max-side", "2", "--time-limit", "0.1"})["verdict"],
        "TLE");
    return read("a.html");
  };
  EXPECT_THAT(page_for(read(example("no_parity_cut.cpp"))), HasSubstr("parity cut"));
  EXPECT_THAT(page_for(accepted_with("bool yes =",
                                     "for (volatile int spin = 0; n + m == 12 && spin < 20000000;) "
                                     "spin = spin + 1;\nbool yes =")),
              Not(HasSubstr("parity cut")));
}

TEST_F(Checks, APythonTracebackKeepsItsExceptionAndTheFilesName) {
  write("amy.py",
        "def down(n): return up(n)\ndef up(n): return down(n + 1) if n < 40 else [][n]\nup(0)\n");
  const std::string text = tempter({"check", "amy.py", "--max-side", "2"}).output;
  EXPECT_THAT(text, HasSubstr("| IndexError: list index out of range"));
  EXPECT_THAT(text, HasSubstr("File \"amy.py\""));
}

TEST_F(Checks, ARightOutputOfOverAMegabyteIsNoFlood) {
  write("long.in", [] {
    std::string text;
    for (int count = 0; count < 270'000; ++count) text += "2 2 1\nSD\n..\n";
    return text;
  }());
  EXPECT_EQ(
      tempter({"replay", "long.in", "--submission", example("accepted.pas"), "--time-limit", "9"})
          .code,
      0);
}

TEST_F(Checks, AStrictRejectionIsStoredReplayedAndSpelledOut) {
  for (const char* name : {"reads_outside_array.cpp", "reads_with_getchar.cpp"}) {
    const Json report =
        check_source(read(example(name)), 1,
                     {"--strict", "--max-side", "2", "--junit", "a.xml", "--html", "a.html"});
    EXPECT_THAT(read("a.xml"), HasSubstr("message=\"rejected by --strict for "));
    EXPECT_THAT(read("a.html"), HasSubstr("AC, rejected by --strict"));
    EXPECT_EQ(tempter({"replay", report["finding"], "--submission", "a.cpp"}).code, 1);
    EXPECT_EQ(tempter({"replay", report["finding"], "--submission", example("accepted.cpp")}).code,
              0);
  }
}

TEST_F(Checks, ReplayRunsTheSanitizersAndFailsOnThemOnlyIfStrict) {
  write("a.in", "2 2 1\nDS\n..\n");
  std::vector<std::string> words{"replay", "a.in", "--submission",
                                 example("reads_outside_array.cpp")};
  const RunResult noted = tempter(words);
  EXPECT_EQ(noted.code, 0);
  EXPECT_THAT(noted.output, HasSubstr("undefined-behaviour: line 9"));
  words.emplace_back("--strict");
  EXPECT_EQ(tempter(words).code, 1);
}

TEST_F(Checks, AnInterruptKeepsTheVerdictsThatWereFinished) {
  write("class/a.c", "not C");
  write("class/b.c", "#include <stdio.h>\nint main() { fopen(\"running\", \"w\"); for (;;) {} }");
  Command command = tempter_command({"check", "class", "--jobs", "1", "--time-limit", "100",
                                     "--json", "--html", "a.html", "--csv", "a.csv"});
  command.arguments.insert(command.arguments.begin(), {"/bin/bash", "-c", R"sh(
      set -m; "$0" "$@" & check=$!
      until compgen -G '.tmp/.tempter-*/running' >&2; do sleep 0.05; done
      kill -INT $check; wait $check)sh"});
  const RunResult result = run(command);
  EXPECT_EQ(result.code, 130);
  const Json object = Json::parse(result.output);
  EXPECT_EQ(object["partial"], true);
  EXPECT_EQ(object["submissions"][0]["verdict"], "CE");
  EXPECT_THAT(object["unjudged"], ElementsAre("class/b.c"));
  EXPECT_THAT(read("a.html"), HasSubstr("partial"));
  EXPECT_THAT(read("a.csv"), HasSubstr("class/b.c,,,\"not judged"));
}

TEST_F(Checks, TheSameSeedGivesTheSameReportWithAnyJobs) {
  const std::string source = accepted_with("bool yes =", "bool yes = !(t == 9 && wall == 4) &&");
  const Json one = check_source(source, 1, {"--seed", "5", "--jobs", "1"});
  const Json two = check_source(source, 1, {"--seed", "5", "--jobs", "2", "--no-cache"});
  EXPECT_EQ(one["counterexample"], two["counterexample"]);
  EXPECT_EQ(one["cases"], two["cases"]);
}

TEST_F(Checks, AProgramThatIsOnlyLikeAFaultIsNotDiagnosedAsIt) {
  const Json report = check_source(accepted_with("wall > t &&", "wall > t + (n == 2) &&"), 1);
  EXPECT_EQ(report["diagnosis"], nullptr);
  EXPECT_THAT(report["explanation"].dump(), HasSubstr("only false NOs"));
}

TEST_F(Checks, AFaultThatShowsOnlyInAFreshProcessIsCaught) {
  const std::string source = accepted_with(
      "puts(yes", "static int seen;\nif (seen++ == 0 && n == 2 && t == 3) yes = false;\nputs(yes");
  EXPECT_THAT(check_source(source, 1)["counterexample"]["input"].get<std::string>(),
              StartsWith("2 2 3\n"));
}

TEST_F(Checks, AWrongAnswerOutranksACrashAndMentionsIt) {
  const Json report = check_source(
      accepted_with("puts(yes", "if (t == 5) abort();\nif (t == 3) yes = false;\nputs(yes"), 1);
  EXPECT_EQ(report["verdict"], "WA");
  EXPECT_THAT(report["explanation"].dump(), HasSubstr("it is killed by SIGABRT"));
}

TEST_F(Checks, AProgramThatReadsOneCaseIsNotToldOfLeftovers) {
  const Json report = check_source(accepted_with("while (scanf", "if (scanf"), 1);
  EXPECT_THAT(
      report["explanation"],
      ElementsAre(testing::_, testing::ResultOf([](const Json& text) { return text.dump(); },
                                                HasSubstr("any number of cases"))));
}

TEST_F(Checks, AFaultIsNamedBehindACorrectCountCut) {
  const std::string source =
      accepted_with("  grid[x][y] = 'X';", "if (step > 0) grid[x][y] = 'X';");
  EXPECT_EQ(check_source(source, 1)["diagnosis"], "start-not-marked");
}

TEST_F(Checks, AnswersInTheWrongOrderAreNotBlamedOnAnEarlierCase) {
  const std::string source =
      "#include <iostream>\n" +
      accepted_with(
          "puts(yes",
          "std::ios::sync_with_stdio(false);\nif (yes) std::cout << \"YES\\n\"; else puts(yes");
  EXPECT_THAT(check_source(source, 1)["explanation"].dump(), HasSubstr("order of its output"));
}

TEST_F(Checks, StrictRejectsUndefinedBehaviourButNotANeededTerminator) {
  const Json report =
      check_source(read(example("reads_outside_array.cpp")), 1, {"--strict", "--time-limit", "3"});
  EXPECT_EQ(report["verdict"], "AC");
  EXPECT_THAT(report["notes"][0]["message"].get<std::string>(),
              StartsWith("line 9: index -1 out of bounds"));
  EXPECT_EQ(check_source(read(example("needs_terminator.cpp")), 0,
                         {"--strict", "--time-limit", "3", "--max-side", "4"})["verdict"],
            "AC");
}

TEST_F(Checks, TheLimitsCanBeOverridden) {
  const std::string source = accepted_with("int main() {",
                                           "int main() { static volatile char table[3 << 20]; for "
                                           "(int at = 0; at < 3 << 20; at += 4096) table[at] = 1;");
  EXPECT_EQ(check_source(source, 1, {"--memory-limit", "3", "--max-side", "2"})["verdict"], "MLE");
}

TEST_F(Checks, AMissingToolchainIsJeNamesThePackageAndStopsNoOther) {
  write("class/a.pas", "begin end.");
  write("class/notes.txt", "not a program");
  fs::copy_file("/bin/true", path("class/ready"));
  Command command = tempter_command({"check", "class", "--json"});
  command.environment[0] = "PATH=/nowhere";
  const RunResult result = run(command);
  EXPECT_EQ(result.code, 3);
  const Json object = Json::parse(result.output);
  EXPECT_THAT(object["submissions"][0]["summary"].get<std::string>(),
              HasSubstr("install the package fp-compiler"));
  EXPECT_EQ(object["submissions"][1]["verdict"], "WA");
  EXPECT_EQ(object["skipped"][0]["path"], "class/notes.txt");
}

TEST_F(Checks, EachCopyOfAProgramGetsItsOwnReport) {
  for (const char* name : {"class/a.c", "class/c.c"}) write(name, read(example("accepted.c")));
  for (const char* name : {"class/b.c", "class/d.c"}) write(name, "not C");
  const Json reports = tempter_json({"check", "class", "--max-side", "2"}, 1)["submissions"];
  EXPECT_EQ(reports[2]["path"], "class/c.c");
  EXPECT_EQ(reports[2]["verdict"], "AC");
  EXPECT_THAT(reports[3]["compiler_message"].get<std::string>(), StartsWith("d.c:"));
}

TEST_F(Checks, ASignalEndsTheProgramAndLeavesNoScratchFolder) {
  write("a.c", "#include <stdio.h>\nint main() { fopen(\"running\", \"w\"); for (;;) {} }");
  Command command = tempter_command({"check", "a.c", "--time-limit", "100"});
  command.arguments.insert(command.arguments.begin(), {"/bin/bash", "-c", R"sh(
      set -m; "$0" "$@" & check=$!
      until compgen -G '.tmp/.tempter-*/running'; do sleep 0.05; done
      kill -INT $check; wait $check; status=$?
      grep -qsa "$PWD/.tmp/.tempter-....../progra[m]" /proc/[0-9]*/cmdline || exit $status)sh"});
  EXPECT_EQ(run(command).code, 130);
  EXPECT_TRUE(fs::is_empty(path(".tmp")));
}

TEST_F(Checks, NothingToJudgeIsAnError) {
  write("class/notes.txt", "not a program");
  for (const char* name : {"class", "class/notes.txt", "absent.cpp"})
    EXPECT_EQ(tempter({"check", name}).code, 2) << name;
}

TEST_F(Checks, AZipIsJudgedAndItsFindingsReplay) {
  write_zip(path("class.zip"),
            {{"week 3/中文/a.cpp", read(example("unfinished.cpp"))}, {"__MACOSX/._a.cpp", "junk"}});
  const Json reports = tempter_json({"check", "class.zip"}, 1)["submissions"];
  ASSERT_EQ(reports.size(), 1U);
  EXPECT_EQ(reports[0]["path"], "class.zip/week 3/中文/a.cpp");
  EXPECT_EQ(tempter({"replay", reports[0]["finding"], "--submission", reports[0]["path"]}).code, 1);
}

TEST_F(Checks, AZipThatEscapesOrIsTooLargeIsRefused) {
  const auto refusal = [&] {
    return error_from<InputError>([&] {
      ArchiveBudget budget;
      unpack_archive(path("a.zip"), path("unpacked"), budget, "a.zip");
    });
  };
  for (const char* name : {"../a.cpp", "x/../../a.cpp", "..\\a.cpp", "C:\\a.cpp", "/a.cpp"}) {
    write_zip(path("a.zip"), {{name, "x"}});
    EXPECT_THAT(refusal(), HasSubstr("leads out of the archive")) << name;
    fs::remove(path("a.zip"));
  }
  write_zip(path("a.zip"), {{"a.cpp", "x"}});
  std::string bytes = read("a.zip");
  // The top byte of the size that it declares, in both of its headers.
  bytes[bytes.find("PK\1\2") + 27] = bytes[25] = 0x20;
  write("a.zip", bytes);
  EXPECT_THAT(refusal(), HasSubstr("more than the limit of 256 MB"));
  write("a.zip", "no archive");
  EXPECT_THAT(refusal(), HasSubstr("cannot open the archive"));
  EXPECT_FALSE(fs::exists(path("unpacked")));
}

}  // namespace
}  // namespace tempter
