#include <cstdio>
#include <cstdlib>
int n, m, t, ex, ey;
char g[8][8];
int dx[4] = {0, 1, 0, -1}, dy[4] = {1, 0, -1, 0};
bool go(int x, int y, int left) {
  if (x == ex && y == ey) return left == 0;
  int spare = left - abs(x - ex) - abs(y - ey);
  if (spare < 0 || spare % 2) return false;
  for (int d = 0; d < 4; d++) {
    int a = x + dx[d], b = y + dy[d];
    if (a < 0 || b < 0 || a >= n || b >= m || g[a][b] == 'X') continue;
    g[a][b] = 'X';
    if (go(a, b, left - 1)) return true;
    g[a][b] = '.';
  }
  return false;
}
int main() {
  while (scanf("%d %d %d", &n, &m, &t) == 3 && n) {
    int sx = 0, sy = 0;
    for (int i = 0; i < n; i++) {
      scanf("%s", g[i]);
      for (int j = 0; j < m; j++) {
        if (g[i][j] == 'S') sx = i, sy = j;
        if (g[i][j] == 'D') ex = i, ey = j;
      }
    }
    g[sx][sy] = 'X';
    bool ok = false;
    for (int d = 0; d < 4 && !ok; d++) {
      int a = sx + dx[d], b = sy + dy[d];
      if (a < 0 || b < 0 || a >= n || b >= m || g[a][b] == 'X') continue;
      g[a][b] = 'X';
      if (go(a, b, t - 1)) ok = true;
      g[a][b] = '.';
    }
    puts(ok ? "YES" : "NO");
  }
}
