#include "fuzz/rapidcheck_inputs.h"

#include <mutex>

#include "oracle/geometry.h"

namespace tempter {

int draw_between(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

rc::Gen<Maze> legal_maze() {
  return rc::gen::exec([] {
    const int rows = draw_between(limits::kMinLegalSide, limits::kMaxLegalSide);
    const int cols = draw_between(limits::kMinLegalSide, limits::kMaxLegalSide);
    const Maze grid(rows, cols, 1, {0, 0}, {0, 1});
    const int start = draw_between(0, grid.cells() - 1);
    const int door = (start + draw_between(1, grid.cells() - 1)) % grid.cells();
    std::uint64_t walls = 0;
    for (int left = draw_between(0, grid.cells() / 2); left > 0; --left) {
      walls |= Maze::bit(cell_at(grid, draw_between(0, grid.cells() - 1)));
    }
    const Maze maze = grid.with_ends(cell_at(grid, start), cell_at(grid, door)).with_walls(walls);
    return maze.with_steps(draw_between(1, maze.open_cells() + 1));
  });
}

rc::Gen<Cases> legal_input() {
  return rc::gen::exec([] { return *rc::gen::container<Cases>(draw_between(1, 4), legal_maze()); });
}

Cases rapidcheck_input(std::uint64_t seed, std::uint64_t run) {
  static std::mutex mutex;  // RapidCheck keeps the state of a draw in globals
  const std::lock_guard lock(mutex);
  return legal_input()(rc::Random({seed, run, 0, 0})).value();
}

}  // namespace tempter
