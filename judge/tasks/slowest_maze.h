// `tempter fuzz SUBMISSION --slow`.
#pragma once

#include "fuzz/slowest.h"
#include "judge/tasks/fuzz_submission.h"

namespace tempter {

struct SlowestForProgram {
  SubmissionCampaign campaign;
  Slowest slowest;
  double time_limit = 0;
};

/// The slowest maze is also judged, so it rejects a program that needs more than the limit.
SlowestForProgram fuzz_for_slowest(const Program& program, const FuzzOptions& options,
                                   const Progress& progress);

}  // namespace tempter
