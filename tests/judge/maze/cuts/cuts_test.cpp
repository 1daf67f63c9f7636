#include "judge/maze/cuts/cuts.h"

#include <algorithm>

#include "base/scan.h"
#include "cli/report/words/cuts_text.h"
#include "judge/maze/roles/roles.h"
#include "oracle/text/printer.h"
#include "tests/support/traced_program.h"

namespace tempter {
namespace {

constexpr std::string_view kUsualCut = "  if (spare < 0 || spare % 2 != 0) return false;\n";
constexpr std::string_view kDoorTest = "  if (x == dx && y == dy) return step == t;\n";

CutReport cuts_of(const std::string& name, const std::string& source) {
  const TracedProgram traced(name, source);
  return prove_cuts(*traced.program, *traced.tracer, find_roles(*traced.tracer), 1)
      .value_or(CutReport());
}

/// The accepted example with `lines` after its door test, in place of its own cut there.
CutReport cuts_with(const std::string& lines) {
  return cuts_of("a.cpp", accepted_with(kUsualCut, lines));
}

Cut cut_at(const CutReport& report, int line) {
  const auto found = std::ranges::find(report.cuts, line, &Cut::line);
  EXPECT_NE(found, report.cuts.end()) << cuts_text("a.cpp", report);
  return found != report.cuts.end() ? *found : Cut();
}

std::string maze_of_cut(const Cut& cut) {
  return cut.counterexample ? one_line(cut.counterexample->maze) : "none";
}

TEST(SourceCuts, AllAreProvedInEachStyleAndNoOrdinaryTestIsListed) {
  for (const auto& [name, count] :
       {std::pair("contest_macros.cpp", 3U), std::pair("global_counter.c", 4U),
        std::pair("nested_function.py", 2U), std::pair("bit_mask.cpp", 2U),
        std::pair("class_with_vectors.cpp", 3U)}) {
    const CutReport report = cuts_of(name, read_file(source_path("corpus/styles") / name));
    EXPECT_EQ(std::ranges::count(report.cuts, CutStatus::Sound, &Cut::status), count)
        << cuts_text(name, report);
    EXPECT_LE(report.cuts.size(), count + 1) << cuts_text(name, report);
    EXPECT_THAT(report.missing, IsEmpty()) << name;
  }
}

TEST(SourceCuts, AFaultBehindEightExactConditionsIsFoundAndConfirmed) {
  const CutReport report = cuts_with(std::string(kUsualCut) +
                                     "  if (n == 6 && m == 5 && t == 17 && dx == 4)\n    if (dy == "
                                     "1 && x == 2 && y == 3 && step == 5) return false;\n");
  const Cut cut = cut_at(report, 14);
  EXPECT_EQ(cut.rule,
            "n == 6 && m == 5 && t == 17 && dx == 4 && dy == 1 && x == 2 && y == 3 && step == 5");
  EXPECT_TRUE(cut.is_confirmed_wrong()) << cuts_text("a.cpp", report);
  EXPECT_THAT(maze_of_cut(cut), StartsWith("6 5 17 "));
}

TEST(SourceCuts, TheSameCutIsSoundAfterTheDoorTestAndUnsoundBeforeIt) {
  const std::string depth_cut = "  if (step >= t) return false;\n";
  const Cut after = cut_at(cuts_with(depth_cut), 12);
  EXPECT_EQ(std::tuple(after.place, after.status, after.never_fires),
            std::tuple(CutPlace::AfterDoorTest, CutStatus::Sound, false));
  CutReport report = cuts_of("a.cpp", accepted_with(kDoorTest, depth_cut + std::string(kDoorTest)));
  EXPECT_EQ(cut_at(report, 10).place, CutPlace::BeforeDoorTest);
  EXPECT_TRUE(cut_at(report, 10).is_confirmed_wrong());
  blame_cuts(report, maze_of("2 2 2 SD/.."));
  EXPECT_FALSE(cut_at(report, 10).in_failing_case);
  blame_cuts(report, maze_of("2 2 3 SD/.."));
  EXPECT_EQ(cut_at(report, 10).in_failing_case.value_or(CutCounterexample()).step, 3);
}

TEST(SourceCuts, WhatCannotBeProvedOrCannotFireIsSaidToBeSo) {
  const CutReport report = cuts_with(
      "  if (spare < 0) return false;\n"
      "  if (spare % 2 == 2) return false;\n"
      "  if (x == 1 && n > 2 && grid[0][y] == 'X' && grid[2][y] == 'X' && step > 40) return "
      "false;\n"
      "  static int nodes = 0; if (++nodes > 100000000) return false;\n");
  EXPECT_FALSE(cut_at(report, 12).never_fires);
  EXPECT_TRUE(cut_at(report, 13).never_fires);
  EXPECT_EQ(cut_at(report, 14).obstacle, CutObstacle::Grid);
  EXPECT_EQ(cut_at(report, 15).obstacle, CutObstacle::Variable);
  EXPECT_THAT(report.missing, ElementsAre(ClassicCut::Parity));
}

TEST(SourceCuts, ATranslationThatTheRunsContradictIsNotBelieved) {
  const CutReport report = cuts_with(
      "  int* alias = &spare; spare = t - step - 2; *alias += 2;\n  if (spare <= 0) return "
      "false;\n");
  EXPECT_EQ(cut_at(report, 13).status, CutStatus::NotUnderstood);
  EXPECT_EQ(cut_at(report, 13).obstacle, CutObstacle::DiffersFromProgram);
}

TEST(SourceCuts, ACutThatPrintsNoIsOneEvenIfItSetsTheFlag) {
  const CutReport report = cuts_of("a.c", R"(#include <stdio.h>
int n, m, t, done, sx, sy, dx, dy; char g[9][9];
void go(int x, int y, int s) {
  if (done || x < 0 || y < 0 || x >= n || y >= m || g[x][y] == 'X') return;
  if (x == dx && y == dy) { if (s == t) { puts("YES"); done = 1; } return; }
  g[x][y] = 'X';
  go(x + 1, y, s + 1); go(x - 1, y, s + 1); go(x, y + 1, s + 1); go(x, y - 1, s + 1);
  g[x][y] = '.';
}
int main(void) {
  while (scanf("%d %d %d", &n, &m, &t) == 3 && n) {
    for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) {
      scanf(" %c", &g[i][j]);
      if (g[i][j] == 'S') sx = i, sy = j;
      if (g[i][j] == 'D') dx = i, dy = j;
    }
    done = 0;
    if ((sx + sy + dx + dy + t) % 2) { puts("NO"); done = 1; } else go(sx, sy, 0);
    if (!done) puts("NO");
  }
}
)");
  EXPECT_EQ(cut_at(report, 18).status, CutStatus::Sound);
}

TEST(SourceCuts, AreFoundInLoopsAndBehindALongSetup) {
  const CutReport report = cuts_of("a.c", R"(#include <stdio.h>
int n, m, t, won, dx, dy, seen[100][100]; char g[9][9];
void go(int x, int y, int s) {
  if (x == dx && y == dy) { won |= s == t; return; }
  for (int a = -1; a < 2 && (s < t - 1 || t != 3); a++) for (int b = -1; b < 2; b++) {
    if (a * a == b * b) continue;
    int p = x + a, q = y + b;
    if (p < 0 || q < 0 || p >= n || q >= m || g[p][q] == 'X' || seen[p][q]) continue;
    seen[p][q] = 1; go(p, q, s + 1); seen[p][q] = 0;
  }
}
int main(void) {
  while (scanf("%d %d %d", &n, &m, &t) == 3 && n) {
    for (int i = 0; i < 100; i++) for (int j = 0; j < 100; j++) seen[i][j] = 0;
    for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) {
      scanf(" %c", &g[i][j]);
      if (g[i][j] == 'D') dx = i, dy = j;
    }
    won = 0;
    for (int i = 0; i < n; i++) for (int j = 0; j < m; j++)
      if (g[i][j] == 'S' && (i + j + dx + dy + t) % 2 == 0) { seen[i][j] = 1; go(i, j, 0); }
    puts(won ? "YES" : "NO");
  }
}
)");
  EXPECT_EQ(report.cuts.size(), 2U) << cuts_text("a.c", report);
  EXPECT_EQ(cut_at(report, 5).status, CutStatus::Unsound);
  EXPECT_EQ(cut_at(report, 21).status, CutStatus::Sound);
}

TEST(SourceCuts, AHelperIsReadByWhatItComputesAndNotByItsName) {
  std::string source = accepted_with("abs(", "own_abs(");
  replace_all(source, "char grid", "int own_abs(int a) { return a < 0 ? 1 - a : a; } char grid");
  const CutReport report = cuts_of("a.cpp", source);
  EXPECT_TRUE(cut_at(report, 12).is_confirmed_wrong()) << cuts_text("a.cpp", report);
  EXPECT_THAT(cut_at(report, 12).formula_lines, ElementsAre(11));
}

TEST(SourceCuts, AnUnsoundCutThatChangesNoAnswerIsNotCalledAWrongAnswer) {
  // Of the two ways round an open 2x2 grid, this gives up only one.
  std::string source = accepted_with(
      kUsualCut,
      std::string(kUsualCut) +
          "  if (n * m == 4 && wall == 0 && t == 2 && step == 1 && x == 0) return false;\n");
  replace_all(source, "t, dx, dy;", "t, dx, dy, wall;");
  replace_all(source, "sy = 0, wall = 0;", "sy = 0; wall = 0;");
  const CutReport report = cuts_of("a.cpp", source);
  EXPECT_EQ(cut_at(report, 13).status, CutStatus::Unsound);
  EXPECT_FALSE(cut_at(report, 13).is_confirmed_wrong());
  EXPECT_THAT(cuts_text("a.cpp", report), HasSubstr("the answer is YES"));
}

using ProveSubmission = InFolder;

TEST_F(ProveSubmission, IsPartOfACheck) {
  write("rare.cpp",
        accepted_with(kUsualCut, std::string(kUsualCut) +
                                     "  if (n == 6 && m == 5 && t == 3 && dx == 4 && dy == 1 && x "
                                     "== 2 && y == 2 && step == 0) return false;\n"));
  const Json rare = tempter_json({"check", "rare.cpp"}, 1)["submissions"][0];
  EXPECT_EQ(rare["verdict"], "WA");
  EXPECT_THAT(rare["cause"]["lines"], testing::Contains(13));
  EXPECT_THAT(tempter({"check", example("accepted.cpp"), "--max-side", "3"}).output,
              HasSubstr("Proved sound for every legal maze"));
}

TEST_F(ProveSubmission, HasAStatusForEachOutcome) {
  write("eager.cpp", accepted_with("n * m - wall > t", "n * m - wall - 1 > t"));
  const Json cuts = tempter_json({"prove", "--submission", "eager.cpp"}, 1)["cuts"];
  ASSERT_EQ(cuts.size(), 3U);
  EXPECT_EQ(cuts[0]["line"], 31);
  EXPECT_EQ(cuts[0]["text"], "not (n * m - wall - 1 > t)");
  EXPECT_EQ(cuts[0]["status"], "unsound");
  EXPECT_EQ(cuts[0]["counterexample"]["input"], "2 2 1\nSD\nXX\n0 0 0\n");
  EXPECT_EQ(cuts[1]["status"], "sound");
  EXPECT_EQ(cuts[1]["counterexample"], nullptr);
  write("no_search.py", "print('NO')\n");
  EXPECT_THAT(tempter({"prove", "--submission", "no_search.py"}).errors,
              HasSubstr("no recursive search"));
  EXPECT_EQ(tempter({"prove"}).code, 2);
  EXPECT_EQ(tempter({"prove", "1", "--submission", "eager.cpp"}).code, 2);
}

TEST(SourceCuts, WhatTheReaderDoesNotModelIsNeverCalledSound) {
  const std::string count = "  bool yes = n * m - wall > t";
  const auto before_the_count = [&](const std::string& code) {
    return accepted_with(count, code + count);
  };
  std::string never_reset = accepted_with(", wall = 0", "");
  never_reset.insert(never_reset.find("int main"), "int wall; ");
  std::string by_reference = before_the_count("bump(wall);");
  by_reference.insert(by_reference.find("int main"), "void bump(int& w) { if (t == 21) w++; } ");
  for (const std::string& source :
       {never_reset, by_reference, before_the_count("switch (t) { case 21: wall++; }"),
        before_the_count("int* p = &wall; *p += t / 49;"),
        accepted_with("wall++", "wall += x == 5 && y == 5 ? 2 : 1")}) {
    EXPECT_NE(cut_at(cuts_of("a.cpp", source), 31).status, CutStatus::Sound) << source;
  }
  for (const char* code : {"signed char cost = t * 4; if (cost < 0)", "if ((short)(t * 999) < 0)"})
    EXPECT_EQ(cut_at(cuts_with(fmt::format("  {} return false;\n", code)), 12).status,
              CutStatus::NotUnderstood)
        << code;
}

}  // namespace
}  // namespace tempter
