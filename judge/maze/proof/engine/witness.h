// From an obligation that fails to mazes on which the real program may fail. It samples the failing
// set, lays a walk through the failing cell at the failing step, and walls off the rest.
#pragma once

#include <optional>
#include <string>

#include "judge/maze/proof/engine/symbolic_maze.h"

namespace tempter::prover {

/// Legal cases, in the judge's form. `cell` is set for a failure inside the search.
std::set<std::string> mazes_within(Bdd failing, const SymbolicMaze& maze, std::optional<Spot> cell,
                                   bool searches_from_door);

}  // namespace tempter::prover
