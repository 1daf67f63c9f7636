// Lets the walk arrive early.
#include <stdio.h>

char grid[6][7];
int n, m, t;

int walk(int row, int col, int step) {
  if (row < 0 || col < 0 || row >= n || col >= m || grid[row][col] == '#') return 0;
  if (grid[row][col] == 'D') return step <= t;
  if (step >= t) return 0;
  grid[row][col] = '#';
  int wins = walk(row + 1, col, step + 1) || walk(row - 1, col, step + 1) ||
             walk(row, col + 1, step + 1) || walk(row, col - 1, step + 1);
  grid[row][col] = '.';
  return wins;
}

int main(void) {
  int cases;
  scanf("%d", &cases);
  while (cases--) {
    int start_row = 0, start_col = 0;
    scanf("%d %d %d", &n, &m, &t);
    for (int row = 0; row < n; row++) {
      scanf("%s", grid[row]);
      for (int col = 0; col < m; col++) {
        if (grid[row][col] == 'S') start_row = row, start_col = col;
      }
    }
    puts(walk(start_row, start_col, 0) ? "YES" : "NO");
  }
  return 0;
}
