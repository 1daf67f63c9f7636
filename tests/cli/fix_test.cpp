#include "base/scan.h"
#include "tests/judge/explain/repair/repairing.h"

namespace tempter {
namespace {

using FixCommand = InFolder;

TEST_F(FixCommand, PrintsADiffOfTheUsersOwnBytesAndLeavesTheFile) {
  std::string right = read_file(source_path("corpus/styles/global_counter.c"));
  replace_all(right, "\n", "\r\n");
  const std::string wrong = changed(right, "dots < seconds", "dots <= seconds");
  write("amy.c", wrong);

  const RunResult fixed = tempter({"fix", "amy.c", "--write", "fixed.c", "--time", "500",
                                   "--max-side", "4", "--time-limit", "10"});
  EXPECT_EQ(fixed.code, 0) << fixed.errors;
  EXPECT_EQ(read("fixed.c"), right);
  EXPECT_EQ(read("amy.c"), wrong);
  EXPECT_THAT(fixed.output, StartsWith("--- amy.c"));
  EXPECT_THAT(fixed.output, HasSubstr("|| dots < seconds - 1) {\r\n"));
  EXPECT_THAT(fixed.errors, HasSubstr("amy.c  WA  line 49 needs another operator"));
}

TEST_F(FixCommand, SaysWhenThereIsNoRepair) {
  write("silent.py", "pass\n");
  const Json silent = tempter_json({"fix", "silent.py", "--write", "fixed.py"}, 1);
  EXPECT_EQ(silent["verdict"], "WA");
  EXPECT_TRUE(silent["repair"].is_null());
  EXPECT_FALSE(fs::exists(path("fixed.py")));

  write("broken.c", "int main( {\n");
  const RunResult broken = tempter({"fix", "broken.c"});
  EXPECT_EQ(broken.code, 1);
  EXPECT_EQ(broken.output, "");
  EXPECT_THAT(broken.errors, HasSubstr("CE  does not compile"));

  const RunResult folder = tempter({"fix", "."});
  EXPECT_EQ(folder.code, 2);
  EXPECT_THAT(folder.errors, HasSubstr("holds 2 programs"));
}

TEST_F(FixCommand, FindsTheCutThatSettlesTheCostlyCases) {
  // Many cheaper edits save a little work here, and no variable holds the door.
  write("slow.c", R"(#include <stdio.h>
struct node { int x, y, t; };
int n, m, t, won, sx, sy, seen[9][9]; char g[9][9];
void go(struct node in) {
  if (won == 1 || in.t > t) return;
  if (in.t == t && g[in.x][in.y] == 'D') { won = 1; return; }
  for (int a = -1; a <= 1; a++) for (int b = -1; b <= 1; b++) {
    struct node to = {in.x + a, in.y + b, in.t + 1};
    if (a * a == b * b || to.x < 0 || to.y < 0 || to.x >= n || to.y >= m) continue;
    if (seen[to.x][to.y] || g[to.x][to.y] == 'X') continue;
    seen[to.x][to.y] = 1;
    go(to);
    seen[to.x][to.y] = 0;
  }
}
int main(void) {
  while (scanf("%d %d %d", &n, &m, &t) == 3 && n) {
    for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) {
      scanf(" %c", &g[i][j]);
      seen[i][j] = 0;
      if (g[i][j] == 'S') sx = i, sy = j;
    }
    struct node start = {sx, sy, 0};
    seen[sx][sy] = 1;
    won = 0;
    go(start);
    puts(won ? "YES" : "NO");
  }
}
)");
  EXPECT_THAT(tempter({"fix", "slow.c", "--time", "400"}).output, HasSubstr("% 2 == 0"));
}

}  // namespace
}  // namespace tempter
