// `tempter sweep --submission`.
#pragma once

#include "fuzz/sweep.h"
#include "judge/tasks/report.h"

namespace tempter {

struct SubmissionSweep {
  SweepResult sweep;
  /// Only if the program failed.
  std::optional<SubmissionReport> report;
};

SubmissionSweep sweep_submission(const Program& program, SweepOptions options,
                                 const Progress& progress);

}  // namespace tempter
