#include "oracle/prove/prover.h"

#include <algorithm>

#include "base/errors.h"
#include "base/parallel.h"
#include "oracle/geometry.h"
#include "oracle/prove/defined.h"
#include "oracle/reference.h"
#include "oracle/shrink_moves.h"
#include "oracle/witness.h"

namespace tempter {
namespace {

/// Up to here the search for a maze whose answer changes is exhaustive. Beyond, it has a budget.
constexpr int kAlwaysSettledCells = 12;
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

GridVerdict judge_before_search(const Rule& rule, const Maze& grid,
                                const std::vector<std::uint64_t>& mazes_by_walls) {
  GridVerdict verdict;
  const LengthSet lengths = reference().lengths(grid);
  for (int steps = limits::kMinLegalSteps; steps <= limits::kMaxLegalSteps; ++steps) {
    const Maze timed = grid.with_steps(steps);
    Box box = box_of(timed);
    box[kWall] = {0, grid.cells() - 2};
    for (std::uint64_t held = walls_where_it_holds(rule, box); held != 0; held &= held - 1) {
      const int walls = std::countr_zero(held);
      verdict.cases_cut += mazes_by_walls[walls];
      if (!has_length(lengths, steps) || walls > grid.cells() - steps - 1) continue;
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
  for (const MazesOfSize& size : sizes) {
    if (!can_improve(proof.refutation, size[0])) break;
    std::vector<std::uint64_t> mazes_by_walls(size.cells() - 1);
    for (int walls = 0; walls <= size.cells() - 2; ++walls)
      mazes_by_walls[walls] = binomial(size.cells() - 2, walls);
    const Cases grids = open_grids(size);
    std::vector<GridVerdict> verdicts(grids.size());
    parallel_for(grids.size(), jobs, [&](std::size_t index) {
      verdicts[index] = judge_before_search(rule, grids[index], mazes_by_walls);
    });
    for (const GridVerdict& verdict : verdicts) {
      cases_cut += verdict.cases_cut;
      keep_smaller(proof.refutation, verdict.refutation);
    }
  }
  if (!proof.refutation) proof.cases_cut = cases_cut;
}

/// By rising wall count.
std::vector<Violation> violations_in(const Rule& rule, const WinningStates& states,
                                     const Maze& grid) {
  if (states.cells_at(grid, 0) == 0) return {};
  const int most_walls = grid.cells() - grid.steps() - 1;
  CellsByStep winning(grid.steps());
  std::vector<CellsByStep> cut_by_walls;
  Box box = box_of(grid);
  box[kWall] = {0, most_walls};
  for (int step = 0; step < grid.steps(); ++step) {
    winning[step] = states.cells_at(grid, step);
    for (std::uint64_t cells = winning[step]; cells != 0; cells &= cells - 1) {
      const Cell cell = first_of(cells);
      box[kX] = Interval::of(cell.row);
      box[kY] = Interval::of(cell.col);
      box[kStep] = Interval::of(step);
      for (std::uint64_t held = walls_where_it_holds(rule, box); held != 0; held &= held - 1) {
        if (cut_by_walls.empty()) cut_by_walls.assign(most_walls + 1, CellsByStep(grid.steps()));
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

class SearchRuleProver {
 public:
  SearchRuleProver(const Rule& rule, int jobs) : rule_(rule), jobs_(jobs) {}

  std::optional<Refutation> refute(std::span<const MazesOfSize> sizes) {
    for (const MazesOfSize& size : sizes) {
      if (can_improve(changing_, size[0])) examine(size);
    }
    if (changing_ || !smallest_) return changing_;
    return cut_one_path(*smallest_);
  }

 private:
  void examine(const MazesOfSize& size) {
    const WinningStates states(size, jobs_);
    const Cases grids = open_grids(size);
    work_spent_ = 0;
    for (int steps = 1; steps < size.cells(); ++steps) {
      const Maze least = grids[0].with_steps(steps);
      if (!can_improve(changing_, least) || !has_work_left(least)) return;
      std::vector<std::vector<Violation>> found(grids.size());
      parallel_for(grids.size(), jobs_, [&](std::size_t index) {
        found[index] = violations_in(rule_, states, grids[index].with_steps(steps));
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
  Box box = box_of(refutation.maze);
  box[kX] = Interval::of(refutation.path[refutation.step].row);
  box[kY] = Interval::of(refutation.path[refutation.step].col);
  box[kStep] = Interval::of(refutation.step);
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
  } else {
    prove_before_search(rule, sizes, jobs, proof);
  }
  if (proof.refutation) proof.values = confirmed_values(rule, *proof.refutation);
  return proof;
}

}  // namespace tempter
