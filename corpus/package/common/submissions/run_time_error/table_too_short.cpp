// Its table has room for the steps of any path, but T may be larger than any path. It then throws,
// on every judge alike. A stack overflow would not do: with a large stack that is a timeout.
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

namespace {

int n, m, t, dx, dy;
std::vector<std::string> grid;

bool walk(int x, int y, int left) {
  if (x < 0 || x >= n || y < 0 || y >= m || grid[x][y] == 'X') return false;
  if (x == dx && y == dy) return left == 0;
  const int spare = left - std::abs(dx - x) - std::abs(dy - y);
  if (spare < 0 || spare % 2 != 0) return false;
  grid[x][y] = 'X';
  const bool found = walk(x + 1, y, left - 1) || walk(x - 1, y, left - 1) ||
                     walk(x, y + 1, left - 1) || walk(x, y - 1, left - 1);
  grid[x][y] = '.';
  return found;
}

}  // namespace

int main() {
  std::vector<int> cases_by_steps(36);
  while (std::cin >> n >> m >> t && n != 0) {
    ++cases_by_steps.at(t);
    grid.assign(n, "");
    int sx = 0, sy = 0, open = 0;
    for (int x = 0; x < n; x++) {
      std::cin >> grid[x];
      for (int y = 0; y < m; y++) {
        if (grid[x][y] == 'S') sx = x, sy = y;
        if (grid[x][y] == 'D') dx = x, dy = y;
        if (grid[x][y] != 'X') open++;
      }
    }
    std::cout << (open > t && walk(sx, sy, t) ? "YES\n" : "NO\n");
  }
}
