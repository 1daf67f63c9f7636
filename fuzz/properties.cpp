#include "fuzz/properties.h"

#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <algorithm>
#include <mutex>
#include <sstream>

#include "base/errors.h"
#include "oracle/examiner.h"
#include "oracle/geometry.h"
#include "oracle/reference.h"
#include "oracle/shrink_moves.h"
#include "oracle/shrinker.h"
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"
#include "oracle/text/validator.h"

namespace tempter {

// RapidCheck finds this by its name.
void showValue(const Maze& maze, std::ostream& out) {  // NOLINT(*-identifier-naming, *-linkage)
  out << one_line(maze);
}

namespace {

using Solvers = std::span<const SolverEntry>;

/// Both ends included, and over the whole range from the first run: inRange alone starts small.
int draw(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

rc::Gen<Maze> legal_maze() {
  return rc::gen::exec([] {
    const int rows = draw(limits::kMinLegalSide, limits::kMaxLegalSide);
    const int cols = draw(limits::kMinLegalSide, limits::kMaxLegalSide);
    const Maze grid(rows, cols, 1, {0, 0}, {0, 1});
    const int start = draw(0, grid.cells() - 1);
    const int door = (start + draw(1, grid.cells() - 1)) % grid.cells();
    std::uint64_t walls = 0;
    for (int left = draw(0, grid.cells() / 2); left > 0; --left) {
      walls |= Maze::bit(cell_at(grid, draw(0, grid.cells() - 1)));
    }
    const Maze maze = grid.with_ends(cell_at(grid, start), cell_at(grid, door)).with_walls(walls);
    return maze.with_steps(draw(1, maze.open_cells() + 1));
  });
}

rc::Gen<Cases> legal_input() {
  return rc::gen::exec([] { return *rc::gen::container<Cases>(draw(1, 4), legal_maze()); });
}

void solvers_agree(Solvers solvers) {
  Tally tally;
  CrossChecker checker(tally, solvers);
  const Judgement& judgement = checker.judge(*legal_maze());
  if (judgement.mismatch) RC_FAIL(judgement.mismatch->sentence());
  RC_ASSERT(judgement.truth != Truth::Unconfirmed);
}

void relations_hold(Solvers solvers) {
  Tally tally;
  const Cases cases{*legal_maze()};
  const auto mismatch = Examiner(tally, {.all_relations = true}, solvers).examine(cases);
  if (mismatch) RC_FAIL(mismatch->sentence());
}

void printing_then_parsing_changes_nothing(Solvers /*solvers*/) {
  const Cases cases = *legal_input();
  const std::string text = print_cases(cases);
  RC_ASSERT(parse_cases(text) == cases);
  RC_ASSERT(!validate_input(bytes_of_text(text), "input").violation);
}

void shrinking_keeps_the_failure_and_never_grows(Solvers /*solvers*/) {
  const Cases cases = *legal_input();
  const Maze culprit = cases[draw(0, static_cast<int>(cases.size()) - 1)];
  const bool yes = reference().solve(culprit);
  const int least_steps = draw(1, culprit.steps());
  const auto fails = [&](const Cases& candidate) {
    return std::ranges::any_of(candidate, [&](const Maze& maze) {
      return maze.steps() >= least_steps && reference().solve(maze) == yes;
    });
  };
  const Cases shrunk = shrink(cases, fails, kExhaustiveCellsPerProcess);
  RC_ASSERT(fails(shrunk));
  RC_ASSERT(shrunk.size() == 1U);
  RC_ASSERT(is_legal(shrunk[0]));
  RC_ASSERT(size_of(shrunk[0]) <= size_of(std::ranges::max(cases, {}, size_of)));
  RC_ASSERT(shrink(shrunk, fails, kExhaustiveCellsPerProcess) == shrunk);
}

struct Property {
  std::string_view name;
  void (*holds)(Solvers);
};

constexpr std::array kProperties{
    Property{"agreement", solvers_agree},
    Property{"relations", relations_hold},
    Property{"round_trip", printing_then_parsing_changes_nothing},
    Property{"shrinker", shrinking_keeps_the_failure_and_never_grows},
};

/// RapidCheck keeps the state of a draw in globals.
std::mutex rapidcheck_mutex;

}  // namespace

std::vector<std::string_view> property_names() {
  std::vector<std::string_view> names(kProperties.size());
  std::ranges::transform(kProperties, names.begin(), &Property::name);
  return names;
}

std::optional<std::string> check_property(std::string_view name, std::uint64_t seed, int runs,
                                          Solvers solvers) {
  const auto* property = std::ranges::find(kProperties, name, &Property::name);
  if (property == kProperties.end()) throw HarnessError("there is no property {}", name);
  rc::detail::TestParams parameters;
  parameters.seed = seed;
  parameters.maxSuccess = runs;
  rc::detail::TestListenerAdapter listener;
  const std::lock_guard lock(rapidcheck_mutex);
  const rc::detail::TestResult result = rc::detail::checkTestable(
      [&] { property->holds(solvers); }, rc::detail::TestMetadata(), parameters, listener);
  if (result.is<rc::detail::SuccessResult>()) return std::nullopt;
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  return message.str();
}

Cases property_input(std::uint64_t seed, std::uint64_t run) {
  const std::lock_guard lock(rapidcheck_mutex);
  return legal_input()(rc::Random({seed, run, 0, 0})).value();
}

}  // namespace tempter
