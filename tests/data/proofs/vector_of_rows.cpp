// The grid is a vector of vectors that is passed by reference, and the position is in globals.
#include <cstdlib>
#include <iostream>
#include <vector>

using Grid = std::vector<std::vector<char>>;

int rows, cols, left, row, col, door_row, door_col;

bool escapes(Grid& grid) {
  if (row < 0 || row >= rows || col < 0 || col >= cols || grid[row][col] == 'X') return false;
  if (row == door_row && col == door_col) return left == 0;
  const int spare = left - std::abs(door_row - row) - std::abs(door_col - col);
  if (spare < 0 || spare % 2 != 0) return false;
  const int moves[5] = {0, 1, 0, -1, 0};
  grid[row][col] = 'X';
  bool found = false;
  for (int move = 0; move < 4 && !found; move++) {
    row += moves[move], col += moves[move + 1], left--;
    found = escapes(grid);
    row -= moves[move], col -= moves[move + 1], left++;
  }
  grid[row][col] = '.';
  return found;
}

int main() {
  while (std::cin >> rows >> cols >> left && rows != 0) {
    Grid grid(rows, std::vector<char>(cols));
    int open = 0;
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < cols; j++) {
        std::cin >> grid[i][j];
        if (grid[i][j] == 'S') row = i, col = j;
        if (grid[i][j] == 'D') door_row = i, door_col = j;
        if (grid[i][j] != 'X') open++;
      }
    }
    std::cout << (open > left && escapes(grid) ? "YES" : "NO") << '\n';
  }
}
