#include "fuzz/generate/fixed_inputs.h"

#include "fuzz/generate/cost.h"
#include "fuzz/generate/shapes.h"
#include "oracle/geometry.h"
#include "oracle/text/case_reader.h"

namespace tempter {

Cases sample_cases() {
  const auto wall = [](int row) { return Maze::bit({row, 2}); };
  return {Maze(4, 4, 5, {0, 0}, {2, 3}, wall(0) | wall(1) | wall(2)),
          Maze(3, 4, 5, {0, 0}, {2, 3}, wall(0) | wall(1))};
}

Cases easy_long_walks() {
  return parse_cases(
      "6 6 26\nS....X\n.....X\n..D..X\n.....X\n.....X\n..XXXX\n"
      "6 6 27\nS.....\nX.....\nX..D..\nX.....\nX.....\nXXXX..\n"
      "6 6 28\nS.....\n......\n..DX..\n......\n......\nXXXXXX\n"
      "6 6 29\nS..XXX\n...XXX\n......\n......\n...D..\n......\n"
      "6 6 30\nSXXXXX\n......\n......\n...D..\n......\n......\n"
      "6 6 31\nS.....\n......\n......\n..D...\n......\nXXXX..\n"
      "6 6 32\nS.....\n......\n......\n..XD..\n..X...\n..X...\n"
      "6 6 33\nS.....\n......\n...D..\n......\n......\nXX....\n"
      "6 6 34\nS.....\n......\n......\n..XD..\n......\n......\n"
      "6 6 35\nS.....\n......\n...D..\n......\n......\n......\n");
}

Cases timing_cases() {
  constexpr int kSide = limits::kMaxLegalSide;
  Random random(1010);
  Cases cases;
  while (cases.size() < 150) {
    Maze maze = open_maze(random, {kSide, kSide});
    maze = maze.with_walls(random_subset(random, floor_cells(maze), random.below(3)));
    maze = maze.with_steps(random.between(28, maze.open_cells() - 1));
    if (!has_right_parity(maze)) cases.push_back(maze);
  }
  while (cases.size() < 250) {
    const Size size{random.between(2, kSide), random.between(2, kSide)};
    const int steps = random.between(1, size.cells() - 1);
    const Walk walk = random_walk(random, size, steps);
    const Maze maze = random.percent(70) ? maze_around(random, size, walk, size.cells() / 3)
                                         : scattered_maze(random, size, 30).with_steps(steps);
    if (is_easy(maze)) cases.push_back(maze);
  }
  random.shuffle(cases);
  return cases;
}

}  // namespace tempter
