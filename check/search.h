// Runs a program through the plan, and keeps the failure whose verdict comes first.
#pragma once

#include "check/plan.h"
#include "check/tester.h"

namespace tempter {

struct SkippedCases {
  std::string stage;
  std::size_t skipped = 0;
  std::size_t total = 0;
};

struct SearchResult {
  std::optional<Failure> failure;
  /// A crash or a flood of output on a single case, which a wrong answer then outranked.
  std::optional<Failure> outranked;
  /// The cases that it answered.
  std::uint64_t cases = 0;
  std::optional<LaunchResult> timing_run;
  /// False if `timing_run` is the slowest of the runs that passed.
  bool has_timing_file = true;
  /// What there was no time for.
  std::vector<SkippedCases> not_run;

  Verdict verdict() const { return failure ? failure->trial.verdict : Verdict::AC; }
};

/// `on_promising` is called once the program has passed the first stages, which most wrong ones
/// do not. The result does not depend on `jobs`.
SearchResult search_for_failure(const Tester& tester, const Plan& plan,
                                const std::function<void()>& on_promising = {}, int jobs = 1);

/// Judges one given input by the same rules. The verdict is AC if it passes, and the test may be a
/// part of the input if that part fails.
Failure judge_input(const Tester& tester, const Input& cases);

}  // namespace tempter
