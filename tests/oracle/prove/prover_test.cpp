#include "oracle/prove/prover.h"

#include "base/parallel.h"
#include "oracle/geometry.h"
#include "oracle/reference.h"
#include "oracle/shrink_moves.h"
#include "tests/support/random_rule.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

using MazeSize = std::optional<std::tuple<int, int, int>>;

/// Knows nothing of open grids: it takes every maze, and walks every path in it.
class BruteForce {
 public:
  explicit BruteForce(const Rule& rule)
      : rule_(rule), inside_search_(rule.applies_inside_search()) {}

  void try_maze(const Maze& maze, const std::vector<Path>& paths) {
    if (maze.start() != last_.start() || maze.door() != last_.door() ||
        maze.cols() != last_.cols() || maze.rows() != last_.rows())
      known_.fill(0);
    last_ = maze;
    if (!inside_search_) {
      for (int steps = 1; steps <= limits::kMaxLegalSteps; ++steps)
        cases_cut += holds(maze, steps, 0, maze.start()) ? 1 : 0;
    }
    LengthSet cut = 0;
    LengthSet spared = 0;
    for (const Path& path : paths) {
      bool is_cut = false;
      const int steps = path.size() - 1;
      for (int step = 0; step <= (!inside_search_          ? 0
                                  : rule_.before_door_test ? steps
                                                           : steps - 1) &&
                         !is_cut;
           ++step)
        is_cut = holds(maze, steps, step, path[step]);
      (is_cut ? cut : spared) |= LengthSet{1} << steps;
    }
    keep_least(smallest_cut, maze, cut);
    keep_least(smallest_changed, maze, cut & ~spared);
  }

  std::uint64_t cases_cut = 0;
  MazeSize smallest_cut;
  MazeSize smallest_changed;

 private:
  static void keep_least(MazeSize& least, const Maze& maze, LengthSet lengths) {
    if (lengths == 0) return;
    const auto size = size_of(maze.with_steps(std::countr_zero(lengths)));
    if (!least || size < *least) least = size;
  }

  bool holds(const Maze& maze, int steps, int step, Cell cell) {
    const int state =
        inside_search_ ? (steps * 12 + step) * 12 + cell.row * maze.cols() + cell.col : steps;
    char& known = known_[state * 12 + maze.wall_count()];
    if (known == 0) {
      const Box box = box_of(maze.with_steps(steps), cell, step);
      known = evaluate(rule_, box).value.is_zero() ? 'n' : 'y';
    }
    return known == 'y';
  }

  const Rule& rule_;
  bool inside_search_;
  Maze last_;
  std::array<char, std::size_t{12} * 12 * 12 * 12> known_{};
};

/// `visit` is called whenever `path` is one from S to D.
template <class Visit>
void for_each_path(const Maze& maze, Cell cell, std::uint64_t blocked, Path& path,
                   const Visit& visit) {
  path.push(cell);
  if (cell == maze.door()) {
    visit();
  } else {
    for (const Cell next : neighbours(cell)) {
      if (contains(maze, next) && (blocked & Maze::bit(next)) == 0)
        for_each_path(maze, next, blocked | Maze::bit(cell), path, visit);
    }
  }
  path.pop();
}

struct Claim {
  Rule rule;
  Proof proof;
};

/// Bare random rules nearly all fail on 2x2, so each is held back to large mazes or long walks.
std::vector<Claim> generated_claims(int count, bool inside_search, int max_cells) {
  constexpr std::array kGuards{"1",
                               "n*m>6",
                               "n*m>9",
                               "t>6",
                               "t<abs(sx-dx)+abs(sy-dy)+1&&t>3",
                               "wall<2&&n>2",
                               "wall==0&&m>2&&n>2&&t<5",
                               "n*m-wall<=t",
                               "n*m-wall<t+3&&t>4",
                               "wall==0&&t==2&&sx!=dx&&sy!=dy&&x==sx&&sx==0"};
  Random random(max_cells);
  std::vector<Claim> claims;
  while (std::ssize(claims) < count) {
    const std::string left = random_term(random, 2, inside_search);
    const std::string right = random_term(random, 1, inside_search);
    Rule rule = parse_rule(fmt::format("{}&&{}>={}{}", kGuards[claims.size() % kGuards.size()],
                                       left, right, inside_search ? "&&step>0" : ""));
    rule.before_door_test = random.percent(40);
    error_from<InputError>([&] { claims.push_back({rule, prove(rule, 1, max_cells)}); });
  }
  return claims;
}

/// Returns how many rules were sound, changed an answer, and only cut a path.
std::array<int, 3> compare_with_brute_force(const std::vector<Claim>& claims, int max_cells) {
  std::vector<BruteForce> truths;
  truths.reserve(claims.size());
  for (const Claim& claim : claims) truths.emplace_back(claim.rule);
  for (const MazesOfSize& size : sizes_up_to(max_cells)) {
    for (std::uint64_t index = 0; index < size.count(); ++index) {
      const Maze maze = size[index];
      Path path;
      std::vector<Path> paths;
      for_each_path(maze, maze.start(), maze.walls(), path, [&] { paths.push_back(path); });
      for (BruteForce& truth : truths) truth.try_maze(maze, paths);
    }
  }
  std::array<int, 3> kinds{};
  for (std::size_t index = 0; index < claims.size(); ++index) {
    const auto& [rule, proof] = claims[index];
    const BruteForce& truth = truths[index];
    const MazeSize found =
        proof.refutation ? MazeSize(size_of(proof.refutation->maze)) : std::nullopt;
    EXPECT_EQ(found, truth.smallest_changed ? truth.smallest_changed : truth.smallest_cut)
        << rule.text;
    EXPECT_EQ(proof.refutation && proof.refutation->changes_answer,
              truth.smallest_changed.has_value())
        << rule.text;
    EXPECT_EQ(proof.cases_cut,
              found || rule.applies_inside_search() ? std::nullopt : std::optional(truth.cases_cut))
        << rule.text;
    ++kinds[!found ? 0 : truth.smallest_changed ? 1 : 2];
  }
  return kinds;
}

using testing::Gt;

TEST(Prover, AgreesWithBruteForceOnEveryMazeUpTo12CellsBeforeTheSearch) {
  EXPECT_THAT(compare_with_brute_force(generated_claims(8, false, 12), 12),
              ElementsAre(Gt(0), Gt(0), 0));
}

TEST(Prover, AgreesWithBruteForceOnEveryMazeUpTo12CellsInsideTheSearch) {
  EXPECT_THAT(compare_with_brute_force(generated_claims(40, true, 12), 12),
              ElementsAre(Gt(0), Gt(0), Gt(0)));
}

TEST(Prover, AgreesWithBruteForceOnManyRulesUpTo9Cells) {
  EXPECT_THAT(compare_with_brute_force(generated_claims(400, true, 9), 9),
              ElementsAre(Gt(0), Gt(0), Gt(0)));
}

TEST(Prover, ItsTableHasThePathLengthsThatFrontierFindsOnEveryLegalGrid) {
  for (const MazesOfSize& size : sizes_up_to(limits::kMaxLegalCells)) {
    for (const Maze& grid : open_grids(size)) {
      const WinningStates states(grid);
      LengthSet lengths = 0;
      for (int steps = 1; steps <= limits::kMaxLegalSteps; ++steps)
        lengths |= states.has_path(steps) ? LengthSet{1} << steps : 0;
      ASSERT_EQ(lengths, reference().lengths(grid)) << testing::PrintToString(grid);
    }
  }
}

/// Some ten million steps for each grid, walked plainly and with no symmetry.
TEST(Prover, ItsTableHasTheStatesThatAPlainWalkFindsOnTheLargestGrids) {
  for (const char* text :
       {"6 6 1 ....../....../..D.../....../....S./......",
        "6 5 1 ...../..D../...../...../S..../.....", "5 6 1 .....S/....../....../....../.....D"}) {
    const Maze grid = maze_of(text);
    std::vector<CellsByStep> seen(grid.cells(), CellsByStep(grid.cells()));
    Path path;
    for_each_path(grid, grid.start(), 0, path, [&] {
      CellsByStep& cells = seen[path.size() - 1];
      for (int step = 0; step < path.size(); ++step) cells[step] |= Maze::bit(path[step]);
    });
    const WinningStates states(grid);
    for (int steps = 1; steps < grid.cells(); ++steps) {
      for (int step = 0; step <= steps; ++step)
        ASSERT_EQ(states.cells_at(steps, step), seen[steps][step]) << text << " " << steps;
    }
  }
}

Proof proof_of(const std::string& rule) { return prove(parse_rule(rule), available_cores()); }

TEST(ClassicCuts, TheCountCutIsSoundAndItsLenientNeighbourWeaker) {
  EXPECT_EQ(proof_of("n*m-wall<=t").cases_cut, 687'291'075'679'056U);
  EXPECT_EQ(proof_of("n*m-wall-1<t").cases_cut, 687'291'075'679'056U);
  // One T fewer for each maze.
  EXPECT_EQ(proof_of("n*m-wall<t").cases_cut, 687'291'075'679'056U - 1'084'057'568'949'488U / 49);
  EXPECT_EQ(proof_of("0").cases_cut, 0U);
}

TEST(ClassicCuts, TheDistanceAndParityCutsAndTheirLenientNeighboursAreSound) {
  const std::string spare = "(t-step-abs(dx-x)-abs(dy-y))";
  EXPECT_FALSE(
      proof_of(fmt::format("{0}<0 || {0}<-1 || {0}&1 || {0}%2==1 || (t-step-abs(x-y)-abs(dx-dy))%2",
                           spare))
          .refutation);
}

TEST(Prover, ARuleThatStandsBeforeTheDoorTestIsTestedOnTheDoor) {
  Rule rule = parse_rule("step>=t");
  EXPECT_TRUE(prove(rule, 1).never_holds);
  rule.before_door_test = true;
  const Refutation refutation = prove(rule, 1).refutation.value_or(Refutation());
  EXPECT_EQ(std::pair(refutation.step, refutation.maze.steps()), std::pair(1, 1));
  rule = parse_rule("t/(t-step)<0");
  rule.before_door_test = true;
  EXPECT_THAT(error_from<InputError>([&] { prove(rule, 1); }), HasSubstr("division by zero"));
}

TEST(Prover, SaysThatARuleNeverHoldsOnlyIfItCannot) {
  for (const char* rule : {"t>49", "(t-step)%2==-1", "(t-step-x)&2==1", "x>=n", "step>n*m",
                           "step==0&&x!=sx", "abs(x-dx)<0"})
    EXPECT_TRUE(proof_of(rule).never_holds) << rule;
  for (const char* rule :
       {"t>48", "t-step<abs(x-dx)", "step==34&&t==49", "(t-step-x-y-dx-dy)%2==-1"}) {
    EXPECT_FALSE(proof_of(rule).refutation) << rule;
    EXPECT_FALSE(proof_of(rule).never_holds) << rule;
  }
}

TEST(ClassicCuts, TheTooEagerOnesAreRefutedOnTheSmallestMaze) {
  const std::vector<std::pair<std::string, std::tuple<int, int, int>>> eager{
      {"n*m-wall<=t+1", {4, 1, 2}},
      {"t-step-abs(dx-x)-abs(dy-y)<=0", {4, 1, 0}},
      {"(t-step-abs(dx-x)-abs(dy-y))%2==0", {4, 1, 0}},
      {"t-step-abs(x-y)-abs(dx-dy)<0", {6, 1, 0}},
      {"t>=35", {36, 35, 0}},
      {"wall>33", {36, 1, 34}},
      {"step==34", {36, 35, 0}}};
  for (const auto& [rule, size] : eager) {
    const Refutation refutation =
        proof_of(rule).refutation.value_or(Refutation{.changes_answer = false});
    EXPECT_EQ(size_of(refutation.maze), size) << rule;
    EXPECT_TRUE(refutation.changes_answer) << rule;
  }
}

}  // namespace
}  // namespace tempter
