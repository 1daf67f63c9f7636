// Turns "the rule cuts a winning state" into a maze that a person can try.
#pragma once

#include <optional>

#include "oracle/prove/open_grid.h"
#include "solvers/solver.h"

namespace tempter {

struct Refutation {
  /// A YES maze, and a path of it that the rule cuts after `step` steps.
  Maze maze;
  Path path;
  int step = 0;
  /// Whether the rule cuts every path of the maze, so that a program using it says NO.
  bool changes_answer = true;
};

/// A set of cells for each step, from 0 to T.
using CellsByStep = std::vector<std::uint64_t>;

/// What a search rule does to the winning states of one open grid and T, the same for each wall
/// count in a range.
struct Violation {
  Maze grid;
  int least_walls = 0;
  int most_walls = 0;
  CellsByStep winning;
  CellsByStep cut;
};

/// `maze` with more walls, none on `path`, up to `walls` in all.
Maze walled_beside(const Maze& maze, const Path& path, int walls);

/// A maze with the least walls on which some path is cut. There always is one.
Refutation cut_one_path(const Violation& violation);

/// The maze with the fewest walls on which every path is cut. Nothing if there is none, or if the
/// budget runs out first.
std::optional<Refutation> cut_every_path(const Violation& violation, WorkBudget& budget);

}  // namespace tempter
