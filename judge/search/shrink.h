// Shrinks a failure to the smallest input with the same verdict, within a bounded time, and reruns
// it to see how steadily it fails.
#pragma once

#include <map>

#include "judge/search/tester.h"

namespace tempter {

/// For an input on which runs of one program end differently.
struct UnsteadyRuns {
  int runs = 0;
  /// The runs that failed, by their verdict.
  std::map<Verdict, int> failures;

  int failed_runs() const;
};

struct ShrunkFailure {
  Failure failure;
  /// The time ran out, so a smaller input may fail too.
  bool stopped_early = false;
  std::optional<UnsteadyRuns> unsteady;
};

/// The timing file is left whole, and so is one case of many to a file that takes too long: each
/// step would cost the whole limit.
ShrunkFailure shrink_failure(const Tester& tester, Failure failure);

/// Is told how long the last lazy form took to make, and says whether to make another. If it is
/// unset, they get a few seconds in all.
using MayGoOn = std::function<bool(double seconds)>;

/// The same loop, for any other property of an input. `try_tiny_cases` costs a hundred runs more.
Input shrink_input(const Problem& problem, Input failing,
                   const std::function<bool(const Input&)>& still_fails, bool try_tiny_cases,
                   const MayGoOn& may_go_on = {});

}  // namespace tempter
