// A quick test that clears most sound search rules without a look at each state. It may fail to
// clear a sound rule, and never clears an unsound one.
#pragma once

#include <span>

#include "oracle/prove/open_grid.h"

namespace tempter {

/// The last step of a path of `steps` steps at which the search tests `rule`.
inline int last_tested_step(const Rule& rule, int steps) {
  return rule.before_door_test ? steps : steps - 1;
}

/// The doors of one size for which `rule` may cut a winning path of `steps` steps. The states of
/// all starts are taken together, which makes them some fifteen times fewer.
std::uint64_t doors_in_doubt(const Rule& rule, std::span<const WinningStates> grids, int steps);

/// Whether `rule` is false at every step on every cell of this grid, for any number of walls.
bool is_false_throughout(const Rule& rule, const Maze& grid);

}  // namespace tempter
