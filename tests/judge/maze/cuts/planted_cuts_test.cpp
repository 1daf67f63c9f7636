// Random cuts are planted in programs of several styles, each under its own size and parity of T.
// The program itself is then run on every case of those sizes, which shows what each cut does.
#include <algorithm>
#include <map>

#include "base/random.h"
#include "base/scan.h"
#include "cli/report/words/cuts_text.h"
#include "judge/maze/roles/roles.h"
#include "oracle/reference.h"
#include "oracle/shrink_moves.h"
#include "oracle/small_mazes.h"
#include "oracle/text/printer.h"
#include "tests/support/traced_program.h"

namespace tempter {
namespace {

struct PlantedStyle {
  std::string file;
  /// The cuts go where CUTS stands, each in the form of `line`.
  std::string source;
  std::string line;
  std::string_view conjunction;
  /// Names that may be used there.
  std::vector<std::string> names;
  int most_cells = 8;
};

const std::vector<PlantedStyle>& styles() {
  static const std::vector<PlantedStyle> all{{"from_one_counting_down.c",
                                              R"(#include <stdio.h>
#include <stdlib.h>
int N, M, T, ex, ey, ok, dir[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
char g[9][9];
void go(int c, int r, int left) {
  int spare = left - abs(r - ex) - abs(c - ey), k;
CUTS  if (r == ex && c == ey) { if (left == 0) ok = 1; return; }
  for (k = 0; k < 4 && !ok; k++) {
    int a = r + dir[k][0], b = c + dir[k][1];
    if (a < 1 || b < 1 || a > N || b > M || g[a][b] == 'X') continue;
    g[a][b] = 'X'; go(b, a, left - 1); g[a][b] = '.';
  }
}
int main() {
  while (scanf("%d %d %d", &N, &M, &T) == 3 && N) {
    int i, j, r = 0, c = 0;
    for (i = 1; i <= N; i++) for (j = 1; j <= M; j++) {
      scanf(" %c", &g[i][j]);
      if (g[i][j] == 'S') r = i, c = j;
      if (g[i][j] == 'D') ex = i, ey = j;
    }
    ok = 0; g[r][c] = 'X'; go(c, r, T);
    puts(ok ? "YES" : "NO");
  }
}
)",
                                              "  if ({}) return;\n",
                                              " && ",
                                              {"r", "c", "left", "spare", "ex", "ey"},
                                              9},
                                             {"from_the_door_on_the_next_cell.cpp",
                                              R"(#include <cstdio>
#include <cstdlib>
struct P { int x, y; } goal, from;
int N, M, T;
char g[8][8];
bool seen[8][8];
const int D[5] = {0, 1, 0, -1, 0};
bool hopeless(P p, int used) {
CUTS  return false;
}
bool go(P p, int used) {
  if (p.x == goal.x && p.y == goal.y) return used == T;
  seen[p.x][p.y] = true;
  bool won = false;
  for (int k = 0; k < 4; k++) {
    P q;
    q.x = p.x + D[k]; q.y = p.y + D[k + 1];
    if (q.x >= 0 && q.y >= 0 && q.x < N && q.y < M && g[q.x][q.y] != 'X' && !seen[q.x][q.y] && !hopeless(q, used + 1))
      won = won || go(q, used + 1);
  }
  seen[p.x][p.y] = false;
  return won;
}
int main() {
  while (scanf("%d %d %d", &N, &M, &T) == 3 && N) {
    for (int i = 0; i < N; i++) for (int j = 0; j < M; j++) {
      scanf(" %c", &g[i][j]);
      if (g[i][j] == 'D') from.x = i, from.y = j;
      if (g[i][j] == 'S') goal.x = i, goal.y = j;
    }
    puts(go(from, 0) ? "YES" : "NO");
  }
}
)",
                                              "  if ({}) return true;\n",
                                              " && ",
                                              {"p.x", "p.y", "used", "T", "goal.x", "from.y"},
                                              9},
                                             {"after_the_door_test.py",
                                              R"(import sys
words = iter(sys.stdin.read().split())
def go(x, y, s, seen):
    if g[x][y] == "D":
        return s == T
CUTS    for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
        if 0 <= a < N and 0 <= b < M and g[a][b] != "X" and (a, b) not in seen:
            if go(a, b, s + 1, seen | {(a, b)}):
                return True
    return False
while True:
    N, M, T = int(next(words)), int(next(words)), int(next(words))
    if N == 0:
        break
    g = [next(words) for _ in range(N)]
    for i in range(N):
        for j in range(M):
            if g[i][j] == "S":
                sx, sy = i, j
            if g[i][j] == "D":
                ex, ey = i, j
    print("YES" if go(sx, sy, 0, {(sx, sy)}) else "NO")
)",
                                              "    if {}: return False\n",
                                              " and ",
                                              {"x", "y", "s", "T", "ex", "sy"}},
                                             {"Main.java",
                                              R"(import java.util.*;
public class Main {
  static int N, M, T;
  static char[][] g;
  static boolean go(int x, int y, int s) {
    if (x < 0 || y < 0 || x >= N || y >= M || g[x][y] == 'X') return false;
    if (g[x][y] == 'D') return s == T;
    g[x][y] = 'X';
    boolean won = go(x + 1, y, s + 1) || go(x - 1, y, s + 1) || go(x, y + 1, s + 1) || go(x, y - 1, s + 1);
    g[x][y] = '.';
    return won;
  }
  static int abs(int a) { if (a < 0) return -a; return a; }
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    StringBuilder out = new StringBuilder();
    while ((N = in.nextInt()) != 0) {
      M = in.nextInt(); T = in.nextInt();
      g = new char[N][];
      int sx = 0, sy = 0, ex = 0, ey = 0, dots = 0;
      for (int i = 0; i < N; i++) {
        g[i] = in.next().toCharArray();
        for (int j = 0; j < M; j++) {
          if (g[i][j] == 'S') { sx = i; sy = j; }
          if (g[i][j] == 'D') { ex = i; ey = j; }
          if (g[i][j] == '.') dots++;
        }
      }
      boolean possible = true;
CUTS      out.append(possible && go(sx, sy, 0) ? "YES\n" : "NO\n");
    }
    System.out.print(out);
  }
}
)",
                                              "      if ({}) possible = false;\n",
                                              " && ",
                                              {"sx", "sy", "ex", "ey", "dots", "T"}}};
  return all;
}

/// It is written alike in all four languages, though `%` does not mean the same in them.
std::string random_condition(Random& random, const std::vector<std::string>& names) {
  const std::string first = random.pick(names);
  const std::string second = random.pick(names);
  const std::string third = random.pick(names);
  const int constant = random.between(-1, 4);
  switch (random.below(4)) {
    case 0:
      return fmt::format("({} - {} - {}) % 3 == {}", first, second, third,
                         constant % 2 == 0 ? 2 : -1);
    case 1:
      return fmt::format("abs({} - {}) > {} + {}", first, second, third, constant);
    case 2:
      return fmt::format("{} * {} < {} - {}", first, second, third, constant + 1);
    default:
      return fmt::format("{} + {} > {} + {}", first, second, third, 2 * constant + 2);
  }
}

class PlantedCuts : public testing::TestWithParam<std::size_t> {};

TEST_P(PlantedCuts, AreCalledSoundOnlyIfNoCaseIsWrongAndConfirmedIfOneIs) {
  const PlantedStyle& style = styles()[GetParam()];
  Random random(GetParam());
  std::string lines;
  Cases cases;
  std::map<std::tuple<int, int, int>, int> line_of;
  int line =
      static_cast<int>(std::ranges::count(style.source.substr(0, style.source.find("CUTS")), '\n'));
  for (const MazesOfSize& size : sizes_up_to(style.most_cells)) {
    std::ranges::copy(cases_that_matter(size), std::back_inserter(cases));
    for (const int parity : {0, 1}) {
      line_of[{size.rows(), size.cols(), parity}] = ++line;
      lines += fmt::format(
          fmt::runtime(style.line),
          fmt::format("N == {1}{0}M == {2}{0}T % 2 == {3}{0}{4}", style.conjunction, size.rows(),
                      size.cols(), parity, random_condition(random, style.names)));
    }
  }
  std::string source = style.source;
  replace_all(source, "CUTS", lines);
  const TracedProgram traced(style.file, source);
  const CutReport report =
      prove_cuts(*traced.program, *traced.tracer, find_roles(*traced.tracer), 1)
          .value_or(CutReport());
  SCOPED_TRACE(cuts_text(style.file, report));

  std::erase_if(cases, [](const Maze& maze) { return !reference().solve(maze); });
  const std::string output = traced.program->run(print_cases(cases), 60).output;
  const std::vector<std::string_view> answers = split(output, "\n");
  ASSERT_EQ(answers.size(), cases.size());
  std::map<int, std::tuple<int, int, int>> smallest_wrong;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const Maze& maze = cases[index];  // they come smallest first
    if (answers[index] != "YES")
      smallest_wrong.emplace(line_of.at({maze.rows(), maze.cols(), maze.steps() % 2}),
                             size_of(maze));
  }

  ASSERT_EQ(report.cuts.size(), line_of.size());
  for (const Cut& cut : report.cuts) {
    EXPECT_NE(cut.status, CutStatus::NotUnderstood) << cut.line;
    EXPECT_EQ(cut.is_confirmed_wrong(), smallest_wrong.contains(cut.line)) << cut.line;
    if (!cut.counterexample || !cut.is_confirmed_wrong()) continue;
    EXPECT_EQ(size_of(cut.counterexample->maze), smallest_wrong[cut.line]) << cut.line;
  }
  EXPECT_THAT(smallest_wrong, Not(IsEmpty()));
  EXPECT_GT(std::ranges::count(report.cuts, CutStatus::Sound, &Cut::status), 0);
}

INSTANTIATE_TEST_SUITE_P(Styles, PlantedCuts, testing::Range(std::size_t{0}, styles().size()));

}  // namespace
}  // namespace tempter
