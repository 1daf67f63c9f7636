// Runs a program through the plan, and keeps the failure whose verdict comes first.
//
// A file that ends in a crash, or runs out of time or memory, is cut into smaller ones. That finds
// a wrong answer which the crash hid, and the single case that breaks a limit; a long file's time
// and memory convict nobody, as the statement bounds no number of cases.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "problems/bone/plan.h"
#include "problems/bone/trial.h"

namespace tempter {

struct Failure {
  Cases cases;
  Trial trial;
};

struct SearchResult {
  std::optional<Failure> failure;
  /// A crash or a flood of output on a single case, which a wrong answer then outranked.
  std::optional<Failure> outranked;
  std::uint64_t cases = 0;
  std::optional<RunResult> timing_run;
  /// What there was no time for, as in "120 of 900 hard cases".
  std::vector<std::string> not_run;

  Verdict verdict() const { return failure ? failure->trial.verdict : Verdict::AC; }
};

/// `on_promising` is called once the program has passed the first stages, which most wrong ones
/// do not.
SearchResult search_for_failure(const Program& program, const Plan& plan,
                                const std::function<void()>& on_promising);

/// One run on `cases`, with the verdict AC if it passes. Time and memory count only on the timing
/// file or a single case, so a file that breaks a limit is tried again a case at a time.
Failure judge_cases(const Program& program, const Cases& cases);

}  // namespace tempter
