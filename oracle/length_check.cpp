#include "oracle/length_check.h"

#include "oracle/agreement.h"
#include "oracle/witness.h"

namespace tempter {
namespace {

/// Enough for every solver on every maze of up to 25 cells.
constexpr std::uint64_t kSweepBudget = 10'000'000;

struct LengthAnswers {
  LengthSet answered = kLegalLengths;
  LengthSet yes = 0;
  LengthSet witnessed = 0;
  LengthSet flawed = 0;
};

LengthAnswers ask_every_length(Solver& solver, const Maze& maze) {
  LengthAnswers answers;
  WorkBudget shared_budget(kSweepBudget);
  if (const std::optional<LengthSet> lengths = solver.all_lengths(maze, shared_budget)) {
    answers.yes = *lengths & kLegalLengths;
    return answers;
  }
  Path path;
  for (int steps = limits::kMinLegalSteps; steps <= limits::kMaxLegalSteps; ++steps) {
    const Maze timed = maze.with_steps(steps);
    WorkBudget budget(kSweepBudget);
    const Answer outcome = solver.solve(timed, budget, path);
    if (outcome == Answer::No) continue;
    const LengthSet length = LengthSet{1} << steps;
    if (outcome == Answer::Unknown) {
      answers.answered &= ~length;
    } else {
      answers.yes |= length;
      (flaw_in_witness(timed, path) ? answers.flawed : answers.witnessed) |= length;
    }
  }
  return answers;
}

}  // namespace

LengthCheck check_every_length(CrossChecker& checker, const Maze& maze) {
  Tally& tally = checker.tally();
  LengthSet said_yes = 0;
  LengthSet flawed = 0;
  Agreement agreement;
  for (std::size_t slot = 0; slot < checker.entries().size(); ++slot) {
    const LengthAnswers answers = ask_every_length(checker.solver(slot), maze);
    said_yes |= answers.yes;
    flawed |= answers.flawed;
    agreement.add_checked_path(answers.witnessed);
    agreement.add_no(answers.answered & ~answers.yes);
    tally.answered[slot] += std::popcount(answers.answered);
    tally.skipped[slot] += std::popcount(kLegalLengths & ~answers.answered);
  }
  const LengthSet yes = agreement.yes() & ~agreement.false_no() & ~flawed;
  const LengthSet no = agreement.no() & ~said_yes;
  tally.cases += std::popcount(kLegalLengths);
  tally.yes += std::popcount(yes);
  tally.no += std::popcount(no);
  return {yes, kLegalLengths & ~(yes | no)};
}

}  // namespace tempter
