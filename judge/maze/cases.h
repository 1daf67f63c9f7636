// Between mazes and the opaque text that check/ and explain/ pass around.
#pragma once

#include "judge/search/problem.h"
#include "solvers/maze.h"

namespace tempter {

Case case_of(const Maze& maze);
Input input_of(std::span<const Maze> mazes);

Maze maze_in(const Case& text);
Cases mazes_in(std::span<const Case> cases);

/// Each confirmed by two solvers.
std::vector<bool> confirmed_answers(std::span<const Maze> mazes);

}  // namespace tempter
