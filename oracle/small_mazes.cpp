#include "oracle/small_mazes.h"

#include <algorithm>

namespace tempter {

Maze MazesOfSize::operator[](std::uint64_t index) const {
  const int ends = static_cast<int>(index >> (cells() - 2));
  const int start = ends / (cells() - 1);
  const int other = ends % (cells() - 1);
  const int door = other + (other >= start ? 1 : 0);
  std::uint64_t walls = 0;
  for (int row = 0, cell = 0; row < rows_; ++row) {
    for (int col = 0; col < cols_; ++col, ++cell) {
      if (cell == start || cell == door) continue;
      walls |= (index & 1) * Maze::bit({row, col});
      index >>= 1;
    }
  }
  return {rows_, cols_, 1, {start / cols_, start % cols_}, {door / cols_, door % cols_}, walls};
}

std::vector<MazesOfSize> sizes_up_to(int max_cells, int max_side) {
  std::vector<MazesOfSize> sizes;
  for (int rows = limits::kMinLegalSide; rows <= max_side; ++rows) {
    for (int cols = limits::kMinLegalSide; cols <= max_side; ++cols) {
      if (rows * cols <= max_cells) sizes.emplace_back(rows, cols);
    }
  }
  std::ranges::sort(sizes, {},
                    [](const MazesOfSize& size) { return std::pair(size.cells(), size.rows()); });
  return sizes;
}

Cases cases_that_matter(const MazesOfSize& size) {
  Cases mazes;
  for (int walls = 0; walls <= size.cells() - 2; ++walls) {
    for (std::uint64_t index = 0; index < size.count(); ++index) {
      if (const Maze maze = size[index]; maze.wall_count() == walls) mazes.push_back(maze);
    }
  }
  Cases cases;
  for (int steps = 1; steps <= size.cells() + 1; ++steps) {
    for (const Maze& maze : mazes) {
      if (steps <= maze.open_cells() + 1) cases.push_back(maze.with_steps(steps));
    }
  }
  return cases;
}

}  // namespace tempter
