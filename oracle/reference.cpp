#include "oracle/reference.h"

#include <fmt/format.h>

#include "base/encoding.h"
#include "base/errors.h"
#include "oracle/geometry.h"
#include "oracle/text/printer.h"
#include "oracle/witness.h"
#include "solvers/registry.h"

namespace tempter {
namespace {

/// About the time that frontier needs for the maze, so that giving up at most doubles the cost.
std::uint64_t search_allowance(const Maze& maze) { return maze.cells() <= 36 ? 400 : 10'000; }

}  // namespace

Reference::Reference() : bitboard_(make_bitboard()) {}

bool Reference::solve(const Maze& maze, WorkBudget& budget) {
  WorkBudget allowance(search_allowance(maze));
  Outcome outcome = bitboard_->solve(maze, allowance, path_);
  budget.spend(allowance.spent());
  if (outcome == Outcome::Skipped) outcome = frontier_.solve(maze, budget, path_);
  return outcome == Outcome::Yes;
}

bool Reference::confirmed(const Maze& maze) {
  WorkBudget unlimited;
  const bool yes = has_length(lengths(maze), maze.steps());
  // A checked path settles a YES whoever found it, so only a NO has to wait for the search.
  const bool searched =
      yes ? solve(maze) : bitboard_->solve(maze, unlimited, path_) == Outcome::Yes;
  if (searched != yes || (yes && flaw_in_witness(maze, path_))) {
    throw HarnessError("Tempter's own solvers disagree on {}; please report it", one_line(maze));
  }
  return yes;
}

LengthSet Reference::lengths(const Maze& maze) {
  WorkBudget unlimited;
  return frontier_.all_lengths(maze, unlimited).value_or(0);
}

std::uint64_t Reference::count_paths(const Maze& maze) {
  return maze.steps() < limits::kMaxCells ? frontier_.count_paths(maze)[maze.steps()] : 0;
}

std::string Reference::why_not(const Maze& maze) {
  const LengthSet possible = lengths(maze);
  if (possible == 0) return "unreachable: walls cut the door off from the start";
  if (!has_right_parity(maze)) {
    return fmt::format("parity: every walk to the door takes an {} number of steps",
                       maze.steps() % 2 == 0 ? "odd" : "even");
  }
  if (maze.steps() >= maze.open_cells()) {
    return fmt::format("too few cells: {} need {} open cells, and there are {}",
                       counted(maze.steps(), "step"), maze.steps() + 1, maze.open_cells());
  }
  std::vector<int> listed;
  for (int steps = 1; steps < maze.open_cells(); ++steps) {
    if (has_length(possible, steps)) listed.push_back(steps);
  }
  return fmt::format("the possible lengths are {}, not {}", fmt::join(listed, ", "), maze.steps());
}

Reference& reference() {
  static thread_local Reference instance;
  return instance;
}

}  // namespace tempter
