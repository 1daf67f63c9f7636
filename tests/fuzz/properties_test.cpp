#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <algorithm>
#include <sstream>

#include "fuzz/rapidcheck_inputs.h"
#include "oracle/geometry.h"
#include "oracle/input_check.h"
#include "oracle/reference.h"
#include "oracle/shrink_moves.h"
#include "oracle/shrinker.h"
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"
#include "oracle/text/validator.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

using Solvers = std::span<const SolverEntry>;

/// A failure prints the maze.
Maze logged_maze() {
  const Maze maze = *legal_maze();
  RC_LOG(one_line(maze));
  return maze;
}

void solvers_agree(Solvers solvers) {
  Tally tally;
  CrossChecker checker(tally, solvers);
  const CrossCheck& cross_check = checker.check(logged_maze());
  if (cross_check.mismatch) RC_FAIL(cross_check.mismatch->signature());
  RC_ASSERT(cross_check.truth != Answer::Unknown);
}

void relations_hold(Solvers solvers) {
  Tally tally;
  const Cases cases{logged_maze()};
  const auto mismatch = InputChecker(tally, {.all_relations = true}, solvers).check(cases);
  if (mismatch) RC_FAIL(mismatch->signature());
}

void printing_then_parsing_changes_nothing(Solvers /*solvers*/) {
  const Cases cases = *legal_input();
  RC_LOG(print_cases(cases));
  const std::string text = print_cases(cases);
  RC_ASSERT(parse_cases(text) == cases);
  RC_ASSERT(!validate_input(bytes_of_text(text), "input").violation);
}

void shrinking_keeps_the_failure_and_never_grows(Solvers /*solvers*/) {
  const Cases cases = *legal_input();
  RC_LOG(print_cases(cases));
  const Maze culprit = cases[draw_between(0, static_cast<int>(cases.size()) - 1)];
  const bool yes = reference().solve(culprit);
  const int least_steps = draw_between(1, culprit.steps());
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

/// RapidCheck's shrunk counterexample, or nothing. Only its inner interface takes a seed.
std::string counterexample_to(void (*property)(Solvers), int runs, Solvers solvers = kSolvers) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = runs;
  rc::detail::TestListenerAdapter listener;
  const rc::detail::TestResult result = rc::detail::checkTestable(
      [&] { property(solvers); }, rc::detail::TestMetadata(), parameters, listener);
  if (result.is<rc::detail::SuccessResult>()) return "";
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  return message.str();
}

TEST(Properties, AllHold) {
  EXPECT_EQ(counterexample_to(solvers_agree, 300), "");
  EXPECT_EQ(counterexample_to(relations_hold, 300), "");
  EXPECT_EQ(counterexample_to(printing_then_parsing_changes_nothing, 300), "");
  EXPECT_EQ(counterexample_to(shrinking_keeps_the_failure_and_never_grows, 40), "");
}

TEST(Properties, AgreementFailsOnABrokenSolver) {
  EXPECT_THAT(counterexample_to(solvers_agree, 20'000, solvers_with("parity", make_false_no)),
              HasSubstr("mismatch:parity:false-no"));
}

}  // namespace
}  // namespace tempter
