// The `continue` jumps over reading the next case, so it prints for ever.
#include <cstdio>
#include <cstdlib>

char grid[8][8];
int n, m, t, sx, sy, dx, dy, wall;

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

void read_case() {
  if (scanf("%d %d %d", &n, &m, &t) != 3) n = 0;
  wall = 0;
  for (int x = 0; x < n; x++) {
    scanf("%s", grid[x]);
    for (int y = 0; y < m; y++) {
      if (grid[x][y] == 'S') sx = x, sy = y;
      if (grid[x][y] == 'D') dx = x, dy = y;
      if (grid[x][y] == 'X') wall++;
    }
  }
}

int main() {
  read_case();
  while (n != 0) {
    if (n * m - wall <= t) {
      puts("NO");
      continue;
    }
    puts(walk(sx, sy, 0) ? "YES" : "NO");
    read_case();
  }
  return 0;
}
