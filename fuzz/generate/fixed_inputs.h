// The inputs that do not depend on the seed.
#pragma once

#include "solvers/maze.h"

namespace tempter {

Cases sample_cases();

/// A YES for each of the ten largest T, which a plain search finds within 13,000 steps in whatever
/// order it tries its moves.
Cases easy_long_walks();

/// The one file by which time and memory are judged: 150 nearly open 6x6 mazes with a T of 28 or
/// more and the wrong parity, mixed with 100 ordinary ones. With the parity cut it takes
/// milliseconds, and without it many seconds. A test pins its bytes, since verdicts rest on them.
Cases timing_cases();

}  // namespace tempter
