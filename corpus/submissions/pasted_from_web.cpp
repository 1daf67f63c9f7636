// Pasted from a web page, entities and all.
#include &lt;cstdio&gt;
#include &lt;cstdlib&gt;

char grid[8][8];
int n, m, t, dx, dy;

bool walk(int x, int y, int step) {
  if (x &lt; 0 || x &gt;= n || y &lt; 0 || y &gt;= m || grid[x][y] == 'X') return false;
  if (x == dx &amp;&amp; y == dy) return step == t;
  int spare = t - step - abs(dx - x) - abs(dy - y);
  if (spare &lt; 0 || spare % 2 != 0) return false;
  grid[x][y] = 'X';
  bool found = walk(x + 1, y, step + 1) || walk(x - 1, y, step + 1) || walk(x, y + 1, step + 1) ||
               walk(x, y - 1, step + 1);
  grid[x][y] = '.';
  return found;
}

int main() {
  while (scanf("%d %d %d", &amp;n, &amp;m, &amp;t) == 3 &amp;&amp; n != 0) {
    int sx = 0, sy = 0, wall = 0;
    for (int x = 0; x &lt; n; x++) {
      scanf("%s", grid[x]);
      for (int y = 0; y &lt; m; y++) {
        if (grid[x][y] == 'S') sx = x, sy = y;
        if (grid[x][y] == 'D') dx = x, dy = y;
        if (grid[x][y] == 'X') wall++;
      }
    }
    bool yes = n * m - wall &gt; t &amp;&amp; walk(sx, sy, 0);
    puts(yes ? "YES" : "NO");
  }
  return 0;
}
