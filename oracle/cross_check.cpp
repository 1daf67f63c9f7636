#include "oracle/cross_check.h"

#include <algorithm>

#include "oracle/agreement.h"
#include "oracle/witness.h"

namespace tempter {

CrossChecker::CrossChecker(Tally& tally, std::span<const SolverEntry> solvers)
    : tally_(tally), entries_(solvers) {
  for (const SolverEntry& entry : entries_) solvers_.push_back(entry.make());
  result_.answers.resize(entries_.size());
}

const CrossCheck& CrossChecker::check(const Maze& maze) {
  result_.mismatch.reset();
  Agreement agreement;
  for (std::size_t slot = 0; slot < entries_.size(); ++slot) {
    WorkBudget budget(entries_[slot].cross_check_budget);
    Path path;
    tally_.running = static_cast<int>(slot);
    const Answer outcome = result_.answers[slot] = solvers_[slot]->solve(maze, budget, path);

    if (outcome == Answer::No) agreement.add_no();
    if (outcome != Answer::Yes) continue;
    if (const auto flaw = flaw_in_witness(maze, path)) {
      result_.mismatch = {entries_[slot].name, slot, {.kind = MistakeKind::BadPath, .flaw = *flaw}};
    } else {
      agreement.add_checked_path();
      result_.witness = path;
    }
  }
  tally_.running = -1;

  result_.truth = agreement.answer();
  if (agreement.false_no() != 0) {
    const std::vector<Answer>& answers = result_.answers;
    const std::size_t wrong = std::ranges::find(answers, Answer::No) - answers.begin();
    result_.mismatch = {entries_[wrong].name, wrong, {MistakeKind::FalseNo}};
  }
  count_case();
  return result_;
}

/// All at once, so that a target that is stopped within a case has not counted half of it.
void CrossChecker::count_case() {
  for (std::size_t slot = 0; slot < entries_.size(); ++slot) {
    ++(result_.answers[slot] == Answer::Unknown ? tally_.skipped : tally_.answered)[slot];
  }
  ++tally_.cases;
  if (result_.truth != Answer::Unknown) ++(result_.truth == Answer::Yes ? tally_.yes : tally_.no);
}

Answer CrossChecker::ask_fault(ClassicSearch& program, const Maze& maze, Hazards hazards) {
  WorkBudget budget(kFaultBudget);
  tally_.running = Tally::kFaultSlot;
  const Answer reply = program.answer(maze, budget, hazards);
  tally_.running = -1;
  ++(reply == Answer::Unknown ? tally_.skipped : tally_.answered)[Tally::kFaultSlot];
  return reply;
}

}  // namespace tempter
