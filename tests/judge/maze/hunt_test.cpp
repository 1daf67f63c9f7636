#include "fuzz/generate/cost.h"
#include "oracle/text/case_reader.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

class Hunts : public InFolder {
 protected:
  Json hunt_in(const fs::path& file, const char* seconds, int status) const {
    return tempter_json({"fuzz", file, "--time", seconds, "--seed", "1", "--jobs", "1"}, status);
  }

  static Maze maze_in(const Json& holder) {
    return parse_cases(holder["input"].get<std::string>()).at(0);
  }
};

TEST_F(Hunts, FindAWrongAnswerBehindAConjunctionThatCheckMisses) {
  const Maze maze = maze_in(hunt_in(example("hidden_conjunction.cpp"), "200", 1)["findings"][0]);
  EXPECT_EQ(maze.with_walls(0), Maze(5, 6, 15, {1, 4}, {3, 1}));
  EXPECT_EQ(maze.wall_count(), 7);
}

TEST_F(Hunts, CheckTakesOneToo) {
  EXPECT_EQ(
      tempter_json({"check", example("hidden_conjunction.cpp"), "--no-explain", "--time", "200"},
                   1)["submissions"][0]["verdict"],
      "WA");
}

TEST_F(Hunts, ClimbConditionsThatMakeNoBranch) {
  const std::string trap =
      "if ((n == 6) & (m == 5) & (t == 11) & (wall == 9) & (sx == 4) & (sy == 1) & (dx == 2) & (dy "
      "== 4)) yes = !yes;";
  EXPECT_EQ(maze_in(hunt_in(write("a.cpp", accepted_with("puts(yes", trap + "puts(yes")), "200",
                            1)["findings"][0])
                .steps(),
            11);
}

TEST_F(Hunts, ReportNothingOnCorrectProgramsWithAwkwardHabits) {
  for (const char* name : {"exit_and_globals.cpp", "accepted.c", "global_named_time.cpp"}) {
    const Json result = hunt_in(example(name), "1", 0);
    EXPECT_EQ(result["without_coverage"], nullptr) << name;
    EXPECT_NE(result["unreached_lines"], nullptr) << name;
  }
}

TEST_F(Hunts, EndWithTheLinesNeverReached) {
  const Json result =
      hunt_in(write("a.cpp", accepted_with("puts(yes", "if (n > 6)\nabort();\nputs(yes")), "1", 0);
  ASSERT_EQ(result["unreached_lines"].size(), 1U);
  EXPECT_EQ(result["unreached_lines"][0]["text"], "abort();");
}

TEST_F(Hunts, ARunCannotForkEvenFromAConstructor) {
  // A fork that worked would make the coverage build differ from the real one, which gets a note.
  const std::string source = "#include <unistd.h>\nint child = fork();\n" +
                             accepted_with("puts(yes", "if (child >= 0) _exit(1);\nputs(yes");
  const Json result = hunt_in(write("a.cpp", source), "1", 0);
  EXPECT_EQ(result["submission"]["notes"], Json::array());
  EXPECT_EQ(result["without_coverage"], nullptr);
}

TEST_F(Hunts, AFailureOfOnlyTheCoverageBuildIsANoteAndNoFinding) {
  const Json result = hunt_in(
      write("a.cpp",
            accepted_with("puts(yes", "\n#ifndef __OPTIMIZE__\nyes = false;\n#endif\nputs(yes")),
      "1", 0);
  EXPECT_EQ(result["submission"]["notes"][0]["kind"], "undefined-behaviour");
}

TEST_F(Hunts, CheckReportsTheSameNoteAndDoesNotSayItFoundNothing) {
  write("a.cpp",
        accepted_with(
            "puts(yes",
            "\n#if !__OPTIMIZE__ && !__SANITIZE_ADDRESS__\nyes = false;\n#endif\nputs(yes"));
  const Json report = tempter_json(
      {"check", "a.cpp", "--strict", "--time", "0.5", "--max-side", "2"}, 1)["submissions"][0];
  EXPECT_EQ(report["notes"][0]["kind"], "undefined-behaviour");
  EXPECT_THAT(report["explanation"].dump(), Not(HasSubstr("found nothing")));
}

TEST_F(Hunts, AnotherLanguageRunsWithoutCoverageAndSaysSo) {
  EXPECT_THAT(tempter({"fuzz", example("accepted.py"), "--time", "0.5"}).output,
              HasSubstr("It ran without coverage"));
}

TEST_F(Hunts, TheSlowSearchFollowsCountedWork) {
  const std::string source = accepted_with("puts(yes",
                                           "for (volatile int left = n == 3 ? wall * t * 200 : 0; "
                                           "left > 0;) left = left - 1;\nputs(yes");
  const Json result = tempter_json(
      {"fuzz", write("a.cpp", source), "--slow", "--max-side", "4", "--time", "6", "--seed", "1"},
      0);
  const Maze slowest = maze_in(result["slowest"]);
  EXPECT_EQ(slowest.rows(), 3);
  EXPECT_GE(slowest.wall_count() * slowest.steps(), 300);
}

TEST_F(Hunts, TheSlowSearchTakesTemptersOwnSolvers) {
  const Json result =
      tempter_json({"fuzz", "--slow", "--solver", "parity", "--max-side", "4", "--time", "0.5"}, 0);
  EXPECT_EQ(maze_in(result["slowest"]).cells(), 16);
  EXPECT_GT(result["slowest"]["work"], 500);
}

}  // namespace
}  // namespace tempter
