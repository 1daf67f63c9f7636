#include "oracle/cross_check.h"

#include <algorithm>

#include "oracle/witness.h"

namespace tempter {

CrossChecker::CrossChecker(Tally& tally, std::span<const SolverEntry> solvers)
    : tally_(tally), entries_(solvers) {
  for (const SolverEntry& entry : entries_) solvers_.push_back(entry.make());
  judgement_.outcomes.resize(entries_.size());
}

const Judgement& CrossChecker::judge(const Maze& maze) {
  judgement_.mismatch.reset();
  bool has_witness = false;
  for (std::size_t slot = 0; slot < entries_.size(); ++slot) {
    WorkBudget budget(entries_[slot].cross_check_budget);
    Path path;
    tally_.running = static_cast<int>(slot);
    const Outcome outcome = judgement_.outcomes[slot] = solvers_[slot]->solve(maze, budget, path);

    if (outcome != Outcome::Yes) continue;
    if (const auto flaw = flaw_in_witness(maze, path)) {
      judgement_.mismatch = {std::string(entries_[slot].name), "bad-path",
                             "says YES with a path that " + std::string(*flaw)};
    } else {
      has_witness = true;
      judgement_.witness = path;
    }
  }
  tally_.running = -1;

  const std::vector<Outcome>& outcomes = judgement_.outcomes;
  if (has_witness) {
    judgement_.truth = Truth::Yes;
    if (const auto wrong = std::ranges::find(outcomes, Outcome::No); wrong != outcomes.end()) {
      judgement_.mismatch =
          judge_reply(entries_[wrong - outcomes.begin()].name, Reply::No, Truth::Yes);
    }
  } else if (std::ranges::count(outcomes, Outcome::No) >= 2) {
    judgement_.truth = Truth::No;
  } else {
    judgement_.truth = Truth::Unconfirmed;
  }
  count_judged_case();
  return judgement_;
}

/// All at once, so that a target that is stopped within a case has not counted half of it.
void CrossChecker::count_judged_case() {
  for (std::size_t slot = 0; slot < entries_.size(); ++slot) {
    ++(judgement_.outcomes[slot] == Outcome::Skipped ? tally_.skipped : tally_.answered)[slot];
  }
  ++tally_.cases;
  if (judgement_.truth != Truth::Unconfirmed)
    ++(judgement_.truth == Truth::Yes ? tally_.yes : tally_.no);
}

Reply CrossChecker::ask_fault(BlogSearch& program, const Maze& maze, Hazards hazards) {
  WorkBudget budget(kFaultBudget);
  tally_.running = Tally::kFaultSlot;
  const Reply reply = program.answer(maze, budget, hazards);
  tally_.running = -1;
  ++(reply == Reply::Skipped ? tally_.skipped : tally_.answered)[Tally::kFaultSlot];
  return reply;
}

std::optional<Mismatch> judge_reply(std::string_view culprit, Reply reply, Truth truth) {
  const auto accuse = [&](const char* what, const char* message) {
    return Mismatch{std::string(culprit), what, message};
  };
  if (reply == Reply::Crashed) return accuse("crash", "crashes");
  if (reply == Reply::Hung) return accuse("hang", "never ends");
  if (reply == Reply::No && truth == Truth::Yes) {
    return accuse("false-no", "says NO where a path exists");
  }
  if (reply == Reply::Yes && truth == Truth::No) {
    return accuse("false-yes", "says YES where no path exists");
  }
  return std::nullopt;
}

}  // namespace tempter
