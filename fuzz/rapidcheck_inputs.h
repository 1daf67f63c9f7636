// Legal input as RapidCheck draws it: for the property tests, and as a baseline in `faults
// --score`.
#pragma once

#include <rapidcheck.h>

#include <cstdint>

#include "solvers/maze.h"

namespace tempter {

/// Only inside a generator or a property. Both ends are included, and the whole range is used from
/// the first run, where inRange alone starts small.
int draw_between(int least, int most);

rc::Gen<Maze> legal_maze();
rc::Gen<Cases> legal_input();

/// The input that RapidCheck would try in run number `run`.
Cases rapidcheck_input(std::uint64_t seed, std::uint64_t run);

}  // namespace tempter
