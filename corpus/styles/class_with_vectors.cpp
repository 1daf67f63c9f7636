// A class with vectors and strings, which searches from the door back to the start.
#include <cstdlib>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

class Maze {
public:
    Maze(const std::vector<std::string>& lines, int seconds)
        : grid(lines), limit(seconds), seen(lines.size(), std::vector<bool>(lines[0].size(), false)) {}

    bool canEscape() {
        std::pair<int, int> from = locate('D');
        goal = locate('S');
        int colour = (from.first + from.second + goal.first + goal.second) % 2;
        if (colour != limit % 2) {
            return false;
        }
        if (countOpen() <= limit) {
            return false;
        }
        return search(from.first, from.second, 0);
    }

private:
    std::vector<std::string> grid;
    int limit;
    std::vector<std::vector<bool> > seen;
    std::pair<int, int> goal;

    int height() const { return grid.size(); }
    int width() const { return grid[0].size(); }

    std::pair<int, int> locate(char wanted) const {
        for (int row = 0; row < height(); row++) {
            std::size_t col = grid[row].find(wanted);
            if (col != std::string::npos) {
                return std::make_pair(row, (int)col);
            }
        }
        return std::make_pair(0, 0);
    }

    int countOpen() const {
        int open = 0;
        for (const std::string& line : grid) {
            for (char cell : line) {
                if (cell != 'X') open++;
            }
        }
        return open;
    }

    bool search(int row, int col, int steps) {
        if (row < 0 || row >= height() || col < 0 || col >= width()) {
            return false;
        }
        if (grid[row][col] == 'X' || seen[row][col]) {
            return false;
        }
        if (row == goal.first && col == goal.second) {
            return steps == limit;
        }
        if (steps + std::abs(row - goal.first) + std::abs(col - goal.second) > limit) {
            return false;
        }
        seen[row][col] = true;
        bool found = search(row + 1, col, steps + 1) || search(row - 1, col, steps + 1) ||
                     search(row, col + 1, steps + 1) || search(row, col - 1, steps + 1);
        seen[row][col] = false;
        return found;
    }
};

int main() {
    int n, m, t;
    while (std::cin >> n >> m >> t && n > 0) {
        std::vector<std::string> lines(n);
        for (int i = 0; i < n; i++) {
            std::cin >> lines[i];
        }
        Maze maze(lines, t);
        std::cout << (maze.canEscape() ? "YES" : "NO") << "\n";
    }
    return 0;
}
