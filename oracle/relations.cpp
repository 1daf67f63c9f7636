#include "oracle/relations.h"

#include <fmt/core.h>

#include "oracle/geometry.h"
#include "oracle/text/printer.h"

namespace tempter {

std::vector<Relative> relatives_of(const Maze& maze, bool yes, const Path& witness) {
  std::vector<Relative> relatives;
  relatives.reserve(kSymmetries + maze.cells());
  for (int symmetry = 1; symmetry < kSymmetries; ++symmetry) {
    relatives.push_back({transformed(maze, symmetry), "symmetry"});
  }
  relatives.push_back({maze.with_ends(maze.door(), maze.start()), "swapped-ends"});
  const auto toggle_each = [&](std::uint64_t cells, std::string_view relation) {
    for (; cells != 0; cells &= cells - 1) {
      relatives.push_back({maze.with_walls(maze.walls() ^ (cells & ~(cells - 1))), relation});
    }
  };
  if (yes) {
    toggle_each(maze.walls(), "opened-wall");
    toggle_each(floor_cells(maze) & ~cells_of(witness), "wall-off-path");
  } else {
    toggle_each(floor_cells(maze), "added-wall");
  }
  return relatives;
}

std::optional<Mismatch> check_relation(Solver& solver, const SolverEntry& entry, bool yes,
                                       const Relative& relative) {
  WorkBudget budget(entry.cross_check_budget);
  Path path;
  const Answer outcome = solver.solve(relative.maze, budget, path);
  if (outcome == Answer::Unknown || (outcome == Answer::Yes) == yes) return std::nullopt;
  return Mismatch{std::string(entry.name), std::string(relative.relation),
                  fmt::format("says {} here but {} to {} ({})", yes_or_no(yes), yes_or_no(!yes),
                              one_line(relative.maze), relative.relation)};
}

std::optional<Mismatch> check_all_lengths(Solver& solver, const SolverEntry& entry, bool yes,
                                          const Maze& maze) {
  WorkBudget budget(entry.cross_check_budget);
  const std::optional<LengthSet> lengths = solver.all_lengths(maze, budget);
  if (!lengths || has_length(*lengths, maze.steps()) == yes) return std::nullopt;
  return Mismatch{std::string(entry.name), "all-lengths",
                  fmt::format("says {} here, but not when it lists all lengths", yes_or_no(yes))};
}

}  // namespace tempter
