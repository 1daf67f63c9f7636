#include "oracle/prove/refutation.h"

#include <functional>

#include "base/errors.h"
#include "oracle/geometry.h"

namespace tempter {
namespace {

class PathFinder {
 public:
  enum class Wanted : std::uint8_t { Cut, Spared };
  /// Returns true to stop.
  using Visit = std::function<bool(const Path&)>;

  PathFinder(const Violation& violation, WorkBudget& budget)
      : violation_(violation), grid_(violation.grid), budget_(budget) {}

  /// Visits the winning paths that avoid `walls`. True if the visitor stopped it.
  bool for_each(Wanted wanted, std::uint64_t walls, const Visit& visit) const {
    Path path;
    return extend(path, grid_.start(), walls, wanted, visit);
  }

  std::optional<Path> first(Wanted wanted, std::uint64_t walls) const {
    std::optional<Path> found;
    for_each(wanted, walls, [&](const Path& path) {
      found = path;
      return true;
    });
    return found;
  }

  /// Adds at most `spare` walls from `allowed`, so that no spared path is left. Any spared path
  /// needs a wall on it, so each of its cells is tried in turn.
  std::optional<std::uint64_t> block_spared(std::uint64_t walls, std::uint64_t allowed,
                                            int spare) const {
    const std::optional<Path> spared = first(Wanted::Spared, walls);
    if (budget_.exhausted()) return std::nullopt;
    if (!spared) return walls;
    for (std::uint64_t cells = cells_of(*spared) & allowed; spare > 0 && cells != 0;
         cells &= cells - 1) {
      const std::uint64_t wall = Maze::bit(first_of(cells));
      allowed &= ~wall;
      if (const auto blocked = block_spared(walls | wall, allowed, spare - 1)) return blocked;
    }
    return std::nullopt;
  }

 private:
  bool can_reach_a_cut(Cell cell, int step) const {
    for (int later = step + 1; later <= grid_.steps(); ++later) {
      for (std::uint64_t cells = violation_.cut[later]; cells != 0; cells &= cells - 1) {
        if (distance(cell, first_of(cells)) <= later - step) return true;
      }
    }
    return false;
  }

  /// Once a path that must be cut has been, `wanted` is empty: any way on will do.
  bool extend(Path& path, Cell cell, std::uint64_t blocked, std::optional<Wanted> wanted,
              const Visit& visit) const {
    const int step = path.size();
    const bool is_last = step == grid_.steps();
    const std::uint64_t here = Maze::bit(cell);
    if ((violation_.winning[step] & here) == 0) return false;
    if (!budget_.spend()) return false;
    if ((violation_.cut[step] & here) != 0) {
      if (wanted == Wanted::Spared) return false;
      wanted.reset();
    }
    if (wanted == Wanted::Cut && !can_reach_a_cut(cell, step)) return false;
    path.push(cell);
    bool stopped = is_last && visit(path);
    for (const Cell next : neighbours(cell)) {
      if (is_last || stopped || !contains(grid_, next) || (blocked & Maze::bit(next)) != 0)
        continue;
      stopped = extend(path, next, blocked | here, wanted, visit);
    }
    path.pop();
    return stopped;
  }

  const Violation& violation_;
  const Maze& grid_;
  WorkBudget& budget_;
};

Refutation refutation_from(const Violation& violation, const Path& path, std::uint64_t walls,
                           int wall_count) {
  int step = 0;
  while ((violation.cut[step] & Maze::bit(path[step])) == 0) ++step;
  return {walled_beside(violation.grid.with_walls(walls), path, wall_count), path, step};
}

}  // namespace

Maze walled_beside(const Maze& maze, const Path& path, int walls) {
  Maze walled = maze;
  while (walled.wall_count() < walls) {
    walled = walled.with_walls(walled.walls() |
                               Maze::bit(first_of(floor_cells(walled) & ~cells_of(path))));
  }
  return walled;
}

Refutation cut_one_path(const Violation& violation) {
  WorkBudget unlimited;
  const PathFinder finder(violation, unlimited);
  const std::optional<Path> path = finder.first(PathFinder::Wanted::Cut, 0);
  if (!path)
    throw HarnessError("the prover's table lists a state that no path has; please report it");
  Refutation refutation = refutation_from(violation, *path, 0, violation.least_walls);
  refutation.changes_answer = !finder.first(PathFinder::Wanted::Spared, refutation.maze.walls());
  return refutation;
}

std::optional<Refutation> cut_every_path(const Violation& violation, WorkBudget& budget) {
  const PathFinder finder(violation, budget);
  std::optional<Refutation> best;
  int most_walls = violation.most_walls;
  finder.for_each(PathFinder::Wanted::Cut, 0, [&](const Path& path) {
    const std::uint64_t beside = floor_cells(violation.grid) & ~cells_of(path);
    if (finder.first(PathFinder::Wanted::Spared, beside)) return false;  // no wall can help
    // Walling all of them will do, and is kept in case the budget runs out before fewer are found.
    if (!best && !budget.exhausted() && std::popcount(beside) <= most_walls)
      best = refutation_from(violation, path, beside, std::popcount(beside));
    while (most_walls >= violation.least_walls) {
      const std::optional<std::uint64_t> walls = finder.block_spared(0, beside, most_walls);
      if (!walls) return false;
      const int count = std::max(std::popcount(*walls), violation.least_walls);
      best = refutation_from(violation, path, *walls, count);
      most_walls = count - 1;
    }
    return true;
  });
  return best;
}

}  // namespace tempter
