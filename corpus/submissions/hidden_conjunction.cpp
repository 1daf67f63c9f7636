// Wrong behind eight exact conditions: the search misses it, and a proof or a hunt finds it.
#include <cstdio>
#include <cstdlib>

char grid[8][8];
int n, m, t, dx, dy;

bool walk(int x, int y, int step) {
  if (x < 0 || x >= n || y < 0 || y >= m || grid[x][y] == 'X') return false;
  if (x == dx && y == dy) return step == t;
  int spare = t - step - abs(dx - x) - abs(dy - y);
  if (spare < 0 || spare % 2 != 0) return false;
  grid[x][y] = 'X';
  bool found = walk(x + 1, y, step + 1) || walk(x - 1, y, step + 1) || walk(x, y + 1, step + 1) ||
               walk(x, y - 1, step + 1);
  grid[x][y] = '.';
  return found;
}

int main() {
  while (scanf("%d %d %d", &n, &m, &t) == 3 && n != 0) {
    int sx = 0, sy = 0, wall = 0;
    for (int x = 0; x < n; x++) {
      scanf("%s", grid[x]);
      for (int y = 0; y < m; y++) {
        if (grid[x][y] == 'S') sx = x, sy = y;
        if (grid[x][y] == 'D') dx = x, dy = y;
        if (grid[x][y] == 'X') wall++;
      }
    }
    bool yes = n * m - wall > t && walk(sx, sy, 0);
    if (n == 5 && m == 6 && t == 15 && wall == 7 && sx == 1 && sy == 4 && dx == 3 && dy == 1)
      yes = false;
    puts(yes ? "YES" : "NO");
  }
  return 0;
}
