// The cases that `check` puts to a solution of the maze problem. docs/checking.md lists them.
#pragma once

#include "judge/search/problem.h"
#include "solvers/maze.h"

namespace tempter {

std::vector<Stage> maze_stages(int max_side);

/// YES mazes, among which a plain search meets one that costs it millions of nodes, in whatever
/// order it tries its moves.
Cases costly_yes_cases();

/// Not part of the search: these tell the catalogued faults apart.
Cases probe_cases(Random& random, int max_side);

}  // namespace tempter
