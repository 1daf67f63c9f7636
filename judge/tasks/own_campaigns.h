// The kinds of `tempter fuzz` that only the user's own problem has.
#pragma once

#include "judge/custom/custom_problem.h"
#include "judge/tasks/fuzz_submission.h"

namespace tempter::custom {

/// Puts inputs to all references, until the time is over or the problem's facts hold a dispute.
/// Returns on how many they agreed.
std::uint64_t fuzz_references(const CustomProblem& problem, const HuntOptions& options,
                              const Progress& progress);

struct SlowestInput {
  SubmissionCampaign campaign;
  std::string input;
  double seconds = 0;
  double time_limit = 0;
  /// The run was stopped at the limit.
  bool is_unfinished = false;
  /// In basic blocks, if they were counted.
  std::optional<std::uint64_t> work;
};

/// Climbs towards the legal input that costs `program` most, and judges it on that one.
SlowestInput fuzz_for_slowest_input(const Program& program, const CustomProblem& problem,
                                    const HuntOptions& options, const Progress& progress);

}  // namespace tempter::custom
