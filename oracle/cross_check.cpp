#include "oracle/cross_check.h"

#include <algorithm>

#include "oracle/agreement.h"
#include "oracle/witness.h"

namespace tempter {

CrossChecker::CrossChecker(Tally& tally, std::span<const SolverEntry> solvers)
    : tally_(tally), entries_(solvers) {
  for (const SolverEntry& entry : entries_) solvers_.push_back(entry.make());
  judgement_.outcomes.resize(entries_.size());
}

const Judgement& CrossChecker::judge(const Maze& maze) {
  judgement_.mismatch.reset();
  Agreement agreement;
  for (std::size_t slot = 0; slot < entries_.size(); ++slot) {
    WorkBudget budget(entries_[slot].cross_check_budget);
    Path path;
    tally_.running = static_cast<int>(slot);
    const Answer outcome = judgement_.outcomes[slot] = solvers_[slot]->solve(maze, budget, path);

    if (outcome == Answer::No) agreement.add_no();
    if (outcome != Answer::Yes) continue;
    if (const auto flaw = flaw_in_witness(maze, path)) {
      judgement_.mismatch = {std::string(entries_[slot].name), "bad-path",
                             "says YES with a path that " + std::string(*flaw)};
    } else {
      agreement.add_checked_path();
      judgement_.witness = path;
    }
  }
  tally_.running = -1;

  judgement_.truth = agreement.answer();
  if (agreement.false_no() != 0) {
    const std::vector<Answer>& outcomes = judgement_.outcomes;
    const std::size_t wrong = std::ranges::find(outcomes, Answer::No) - outcomes.begin();
    judgement_.mismatch = judge_reply(entries_[wrong].name, Answer::No, Answer::Yes);
  }
  count_judged_case();
  return judgement_;
}

/// All at once, so that a target that is stopped within a case has not counted half of it.
void CrossChecker::count_judged_case() {
  for (std::size_t slot = 0; slot < entries_.size(); ++slot) {
    ++(judgement_.outcomes[slot] == Answer::Unknown ? tally_.skipped : tally_.answered)[slot];
  }
  ++tally_.cases;
  if (judgement_.truth != Answer::Unknown)
    ++(judgement_.truth == Answer::Yes ? tally_.yes : tally_.no);
}

Answer CrossChecker::ask_fault(BlogSearch& program, const Maze& maze, Hazards hazards) {
  WorkBudget budget(kFaultBudget);
  tally_.running = Tally::kFaultSlot;
  const Answer reply = program.answer(maze, budget, hazards);
  tally_.running = -1;
  ++(reply == Answer::Unknown ? tally_.skipped : tally_.answered)[Tally::kFaultSlot];
  return reply;
}

std::optional<Mismatch> judge_reply(std::string_view culprit, Answer reply, Answer truth) {
  const auto accuse = [&](const char* what, const char* message) {
    return Mismatch{std::string(culprit), what, message};
  };
  if (reply == Answer::Crashed) return accuse("crash", "crashes");
  if (reply == Answer::Hung) return accuse("hang", "never ends");
  if (reply == Answer::No && truth == Answer::Yes) {
    return accuse("false-no", "says NO where a path exists");
  }
  if (reply == Answer::Yes && truth == Answer::No) {
    return accuse("false-yes", "says YES where no path exists");
  }
  return std::nullopt;
}

}  // namespace tempter
