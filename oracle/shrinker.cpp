#include "oracle/shrinker.h"

#include "base/shrinker.h"
#include "oracle/shrink_moves.h"

namespace tempter {

Cases shrink(Cases failing, const StillFails& still_fails, int exhaustive_cells) {
  const auto tiny = [&](const Maze& maze, bool only_smaller) {
    return tiny_mazes(std::min(exhaustive_cells, maze.cells()), only_smaller ? &maze : nullptr);
  };
  return Shrinker<Maze>({smaller_mazes, tiny, extreme_mazes(), Maze()}, still_fails)
      .shrink(std::move(failing));
}

std::string shrink_bytes(std::string failing,
                         const std::function<bool(const std::string&)>& still_fails) {
  drop_elements(failing, still_fails);
  return failing;
}

}  // namespace tempter
