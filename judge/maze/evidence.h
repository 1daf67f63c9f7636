#pragma once

#include "judge/search/tester.h"
#include "oracle/reference.h"
#include "solvers/maze.h"

namespace tempter {

/// A failing test as mazes, with all that a report needs to draw it.
struct MazeEvidence {
  Cases cases;
  /// The first case with a wrong answer, or else the last.
  std::size_t index = 0;
  /// For that case: a checked path if its answer is YES, and otherwise the reason for the NO.
  std::optional<Path> path;
  ReasonForNo why_not;
  /// Whether the output is answers alone and not too many, and if so the one for that case.
  bool prints_only_answers = false;
  std::optional<bool> given;

  const Maze& maze() const { return cases[index]; }
};

MazeEvidence maze_evidence(const Failure& failure);

/// A checked path, if the answer is YES.
std::optional<Path> checked_path(const Maze& maze);

/// Whether the door can be reached in fewer than T steps. If not, the shortest path decides the
/// answer.
bool has_shorter_path(const Maze& maze);

}  // namespace tempter
