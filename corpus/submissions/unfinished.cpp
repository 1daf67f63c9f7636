// Reads the input and never got a search.
#include <cstdio>
#include <cstdlib>

char grid[8][8];
int n, m, t, dx, dy;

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
    bool yes = false;
    puts(yes ? "YES" : "NO");
  }
  return 0;
}
