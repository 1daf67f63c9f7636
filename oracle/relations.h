// Checks that need no second solver: related mazes must get related answers.
#pragma once

#include <optional>
#include <vector>

#include "oracle/cross_check.h"

namespace tempter {

/// A maze whose answer must equal that of the one it was made from.
struct Relative {
  Maze maze;
  /// What it is called if the answers differ.
  MistakeKind relation;
};

/// The other 7 symmetries and the swap of S and D. After a YES with `witness`, also each wall
/// opened and each cell off the witness walled; after a NO, each floor cell walled.
std::vector<Relative> relatives_of(const Maze& maze, bool yes, const Path& witness);

/// Asks `solver` about `relative`, having heard `yes` about the original. A skip breaks nothing.
std::optional<Mistake> check_relation(Solver& solver, const SolverEntry& entry, bool yes,
                                      const Relative& relative);

/// A solver that yields all lengths at once must agree with its own answer for this T.
std::optional<Mistake> check_all_lengths(Solver& solver, const SolverEntry& entry, bool yes,
                                         const Maze& maze);

}  // namespace tempter
