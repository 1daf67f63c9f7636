#include "oracle/prove/prover.h"

#include <algorithm>

#include "base/errors.h"
#include "base/parallel.h"
#include "oracle/geometry.h"
#include "oracle/prove/defined.h"
#include "oracle/prove/reach.h"
#include "oracle/prove/screening.h"
#include "oracle/reference.h"
#include "oracle/shrink_moves.h"
#include "oracle/witness.h"

namespace tempter {
namespace {

constexpr std::uint64_t kWorkForAViolation = 20'000;
constexpr std::uint64_t kWorkForASize = 2'000'000;

void keep_smaller(std::optional<Refutation>& best, const std::optional<Refutation>& other) {
  if (other && (!best || size_of(other->maze) < size_of(best->maze))) best = other;
}

bool can_improve(const std::optional<Refutation>& best, const Maze& open_grid) {
  return !best || size_of(open_grid) < size_of(best->maze);
}

std::uint64_t binomial(int total, int chosen) {
  std::uint64_t ways = 1;
  for (int taken = 0; taken < chosen; ++taken) ways = ways * (total - taken) / (taken + 1);
  return ways;
}

struct GridVerdict {
  std::uint64_t cases_cut = 0;
  /// With the least T, and then the fewest walls.
  std::optional<Refutation> refutation;
};

/// For each T, the wall counts with which a rule holds.
using WallsBySteps = std::array<std::uint64_t, limits::kMaxLegalSteps + 1>;

WallsBySteps where_it_holds(const Rule& rule, const Maze& grid) {
  WallsBySteps walls{};
  Box box = box_of(grid);
  box[kWall] = {0, grid.cells() - 2};
  for (int steps = limits::kMinLegalSteps; steps <= limits::kMaxLegalSteps; ++steps) {
    box[kT] = Interval::of(steps);
    walls[steps] = walls_where_it_holds(rule, box);
  }
  return walls;
}

GridVerdict check_before_search(const Maze& grid, const WallsBySteps& walls_by_steps,
                                const std::vector<std::uint64_t>& mazes_by_walls) {
  GridVerdict verdict;
  const WinningStates states(grid);
  for (int steps = limits::kMinLegalSteps; steps <= limits::kMaxLegalSteps; ++steps) {
    const Maze timed = grid.with_steps(steps);
    for (std::uint64_t held = walls_by_steps[steps]; held != 0; held &= held - 1) {
      const int walls = std::countr_zero(held);
      verdict.cases_cut += mazes_by_walls[walls];
      if (walls > grid.cells() - steps - 1 || !states.has_path(steps)) continue;
      reference().solve(timed);
      verdict.refutation = {walled_beside(timed, reference().path(), walls), reference().path()};
      return verdict;
    }
  }
  return verdict;
}

void prove_before_search(const Rule& rule, std::span<const MazesOfSize> sizes, int jobs,
                         Proof& proof) {
  std::uint64_t cases_cut = 0;
  const bool uses_ends = rule.uses(kSx) || rule.uses(kSy) || rule.uses(kDx) || rule.uses(kDy);
  for (const MazesOfSize& size : sizes) {
    if (!can_improve(proof.refutation, size[0])) break;
    std::vector<std::uint64_t> mazes_by_walls(size.cells() - 1);
    for (int walls = 0; walls <= size.cells() - 2; ++walls)
      mazes_by_walls[walls] = binomial(size.cells() - 2, walls);
    const Cases grids = open_grids(size);
    std::vector<GridVerdict> verdicts(grids.size());
    const WallsBySteps of_first = where_it_holds(rule, grids[0]);
    parallel_for(grids.size(), jobs, [&](std::size_t index) {
      const Maze& grid = grids[index];
      verdicts[index] = check_before_search(grid, uses_ends ? where_it_holds(rule, grid) : of_first,
                                            mazes_by_walls);
    });
    for (const GridVerdict& verdict : verdicts) {
      cases_cut += verdict.cases_cut;
      keep_smaller(proof.refutation, verdict.refutation);
    }
  }
  if (!proof.refutation) proof.cases_cut = cases_cut;
}

/// By rising wall count.
std::vector<Violation> violations_in(const Rule& rule, const WinningStates& states, int steps) {
  const Maze grid = states.grid().with_steps(steps);
  if (!states.has_path(steps) || is_false_throughout(rule, grid)) return {};
  const int most_walls = grid.cells() - grid.steps() - 1;
  CellsByStep winning(steps + 1);
  std::vector<CellsByStep> cut_by_walls;
  Box box = box_of(grid);
  box[kWall] = {0, most_walls};
  for (int step = 0; step <= steps; ++step) winning[step] = states.cells_at(steps, step);
  for (int step = 0; step <= last_tested_step(rule, steps); ++step) {
    for (std::uint64_t cells = winning[step]; cells != 0; cells &= cells - 1) {
      const Cell cell = first_of(cells);
      box[kX] = Interval::of(cell.row);
      box[kY] = Interval::of(cell.col);
      box[kStep] = Interval::of(step);
      for (std::uint64_t held = walls_where_it_holds(rule, box); held != 0; held &= held - 1) {
        if (cut_by_walls.empty()) cut_by_walls.assign(most_walls + 1, CellsByStep(steps + 1));
        cut_by_walls[std::countr_zero(held)][step] |= Maze::bit(cell);
      }
    }
  }
  std::vector<Violation> violations;
  for (int walls = 0; walls < std::ssize(cut_by_walls); ++walls) {
    if (std::ranges::max(cut_by_walls[walls]) == 0) continue;
    if (walls > 0 && cut_by_walls[walls] == cut_by_walls[walls - 1]) {
      violations.back().most_walls = walls;
    } else {
      violations.push_back({grid, walls, walls, winning, cut_by_walls[walls]});
    }
  }
  return violations;
}

std::vector<WinningStates> states_of(const MazesOfSize& size) {
  const Cases grids = open_grids(size);
  return {grids.begin(), grids.end()};
}

/// A winning state of one grid is one of each grid that contains it, with as many walls. So for a
/// rule that does not see the size, it is enough to clear the grids that no other contains.
bool is_cleared_on_largest_sizes(const Rule& rule, std::span<const MazesOfSize> sizes) {
  if (rule.uses(kN) || rule.uses(kM)) return false;
  for (const MazesOfSize& size : sizes) {
    const auto contains_it = [&](const MazesOfSize& other) {
      return other.cells() > size.cells() && other.rows() >= size.rows() &&
             other.cols() >= size.cols();
    };
    if (std::ranges::any_of(sizes, contains_it)) continue;
    const std::vector<WinningStates> grids = states_of(size);
    for (int steps = 1; steps < size.cells(); ++steps) {
      if (doors_in_doubt(rule, grids, steps) != 0) return false;
    }
  }
  return true;
}

class SearchRuleProver {
 public:
  SearchRuleProver(const Rule& rule, int jobs) : rule_(rule), jobs_(jobs) {}

  std::optional<Refutation> refute(std::span<const MazesOfSize> sizes) {
    if (is_cleared_on_largest_sizes(rule_, sizes)) return std::nullopt;
    for (const MazesOfSize& size : sizes) {
      if (can_improve(changing_, size[0])) examine(size);
    }
    if (changing_ || !smallest_) return changing_;
    return cut_one_path(*smallest_);
  }

 private:
  void examine(const MazesOfSize& size) {
    const std::vector<WinningStates> grids = states_of(size);
    work_spent_ = 0;
    for (int steps = 1; steps < size.cells(); ++steps) {
      const Maze least = grids[0].grid().with_steps(steps);
      if (!can_improve(changing_, least) || !has_work_left(least)) return;
      const std::uint64_t doors = doors_in_doubt(rule_, grids, steps);
      if (doors == 0) continue;
      std::vector<std::vector<Violation>> found(grids.size());
      parallel_for(grids.size(), jobs_, [&](std::size_t index) {
        if ((doors & Maze::bit(grids[index].grid().door())) != 0)
          found[index] = violations_in(rule_, grids[index], steps);
      });
      for (const std::vector<Violation>& of_grid : found) {
        for (const Violation& violation : of_grid) consider(violation);
      }
    }
  }

  /// Work is spent only on violations, so the proof of a sound rule is never cut short.
  bool has_work_left(const Maze& grid) const {
    return grid.cells() <= kAlwaysSettledCells || work_spent_ < kWorkForASize;
  }

  void consider(const Violation& violation) {
    const auto size = [](const Violation& of) {
      return std::tuple(of.grid.cells(), of.grid.steps(), of.least_walls);
    };
    if (!smallest_ || size(violation) < size(*smallest_)) smallest_ = violation;
    if (!has_work_left(violation.grid) ||
        (changing_ && size(violation) >= size_of(changing_->maze)))
      return;
    WorkBudget budget(violation.grid.cells() <= kAlwaysSettledCells ? WorkBudget::kUnlimited
                                                                    : kWorkForAViolation);
    keep_smaller(changing_, cut_every_path(violation, budget));
    work_spent_ += budget.spent();
  }

  const Rule& rule_;
  int jobs_;
  std::optional<Violation> smallest_;
  std::optional<Refutation> changing_;
  std::uint64_t work_spent_ = 0;
};

/// Checks the refutation with nothing but the witness check and the rule's value on one state.
std::string confirmed_values(const Rule& rule, const Refutation& refutation) {
  const Box box = box_of(refutation.maze, refutation.path[refutation.step], refutation.step);
  if (flaw_in_witness(refutation.maze, refutation.path) || evaluate(rule, box).value.has_zero()) {
    throw HarnessError("the prover's counterexample does not hold; please report it");
  }
  return describe_values(rule, box);
}

}  // namespace

Proof prove(const Rule& rule, int jobs, int max_cells) {
  const std::vector<MazesOfSize> sizes = sizes_up_to(max_cells);
  require_defined(rule, sizes);
  Proof proof;
  for (const MazesOfSize& size : sizes) proof.legal_cases += size.count() * limits::kMaxLegalSteps;
  if (rule.applies_inside_search()) {
    proof.refutation = SearchRuleProver(rule, jobs).refute(sizes);
    proof.never_holds = !proof.refutation && never_holds(rule);
  } else {
    prove_before_search(rule, sizes, jobs, proof);
    proof.never_holds = proof.cases_cut == 0U;
  }
  if (proof.refutation) proof.values = confirmed_values(rule, *proof.refutation);
  return proof;
}

}  // namespace tempter
