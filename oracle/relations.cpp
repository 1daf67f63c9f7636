#include "oracle/relations.h"

#include "oracle/geometry.h"

namespace tempter {

std::vector<Relative> relatives_of(const Maze& maze, bool yes, const Path& witness) {
  std::vector<Relative> relatives;
  relatives.reserve(kSymmetries + maze.cells());
  for (int symmetry = 1; symmetry < kSymmetries; ++symmetry) {
    relatives.push_back({transformed(maze, symmetry), MistakeKind::Symmetry});
  }
  relatives.push_back({maze.with_ends(maze.door(), maze.start()), MistakeKind::SwappedEnds});
  const auto toggle_each = [&](std::uint64_t cells, MistakeKind relation) {
    for (; cells != 0; cells &= cells - 1) {
      relatives.push_back({maze.with_walls(maze.walls() ^ (cells & ~(cells - 1))), relation});
    }
  };
  if (yes) {
    toggle_each(maze.walls(), MistakeKind::OpenedWall);
    toggle_each(floor_cells(maze) & ~cells_of(witness), MistakeKind::WallOffPath);
  } else {
    toggle_each(floor_cells(maze), MistakeKind::AddedWall);
  }
  return relatives;
}

std::optional<Mistake> check_relation(Solver& solver, const SolverEntry& entry, bool yes,
                                      const Relative& relative) {
  WorkBudget budget(entry.cross_check_budget);
  Path path;
  const Answer outcome = solver.solve(relative.maze, budget, path);
  if (outcome == Answer::Unknown || (outcome == Answer::Yes) == yes) return std::nullopt;
  return Mistake{relative.relation, yes, relative.maze};
}

std::optional<Mistake> check_all_lengths(Solver& solver, const SolverEntry& entry, bool yes,
                                         const Maze& maze) {
  WorkBudget budget(entry.cross_check_budget);
  const std::optional<LengthSet> lengths = solver.all_lengths(maze, budget);
  if (!lengths || has_length(*lengths, maze.steps()) == yes) return std::nullopt;
  return Mistake{MistakeKind::AllLengths, yes};
}

}  // namespace tempter
