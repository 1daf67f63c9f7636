// YES cases chosen by design. A faulty cut says NO to the YES cases that meet some condition on a
// few quantities, so these cases hold every feasible combination of a few of them: the size, T, the
// wall count, the distance from S to D, the spare steps, and the rows and columns of S and D.
#pragma once

#include "base/random.h"
#include "solvers/maze.h"

namespace tempter {

/// Whether a plain search may need milliseconds for a YES case.
bool is_long_walk(int open_cells, int steps);

struct YesCover {
  /// With `long_pairs` these hold every pair of values, and with `long_triples` every triple.
  Cases short_walks;
  Cases long_pairs;
  Cases long_triples;
};

YesCover cover_yes_cases(Random& random, int max_side);

/// For each size, S and D, the open maze with each T whose answer is YES.
Cases open_yes_cases(int max_side);

/// The YES maze `open`, with `walls` walls beside one of its paths.
Maze with_walls_beside_a_path(Random& random, const Maze& open, int walls);

}  // namespace tempter
