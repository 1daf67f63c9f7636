// Each mark is the step at which the walk leaves its cell, and the search reads that back.
#include <cstdio>
#include <cstring>

char grid[8][8];
int entered[8][8], n, m, t;

bool walk(int x, int y, int step) {
  if (x < 0 || x >= n || y < 0 || y >= m || grid[x][y] == 'X') return false;
  if (entered[x][y] != 0) return false;
  if (grid[x][y] == 'D') return step == t;
  entered[x][y] = step + 1;
  if (walk(x + 1, y, entered[x][y]) || walk(x - 1, y, entered[x][y]) ||
      walk(x, y + 1, entered[x][y]) || walk(x, y - 1, entered[x][y]))
    return true;
  entered[x][y] = 0;
  return false;
}

int main() {
  while (scanf("%d%d%d", &n, &m, &t) == 3 && n != 0) {
    int sx = 0, sy = 0;
    for (int x = 0; x < n; x++) {
      scanf("%s", grid[x]);
      for (int y = 0; y < m; y++)
        if (grid[x][y] == 'S') sx = x, sy = y;
    }
    memset(entered, 0, sizeof entered);
    puts(walk(sx, sy, 0) ? "YES" : "NO");
  }
}
