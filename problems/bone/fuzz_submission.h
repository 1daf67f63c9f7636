// `tempter fuzz SUBMISSION`: a hunt or a search for the slowest maze, with its failure shrunk,
// diagnosed and stored as `check` would.
#pragma once

#include "problems/bone/hunt.h"
#include "problems/bone/report.h"
#include "problems/bone/slowest.h"
#include "problems/bone/unreached.h"

namespace tempter {

struct SubmissionCampaign {
  SubmissionReport report;
  std::string blind_because;
  /// After a guided hunt that found nothing worse than PE.
  std::optional<LineCoverage> lines;
  std::optional<Slowest> slowest;
  double time_limit = 0;
  std::vector<std::string> storage_errors;
};

/// Keeps the program's corpus under `out`, and resumes from it.
SubmissionCampaign fuzz_submission(const Program& program, const HuntOptions& options,
                                   const fs::path& out, const Progress& progress);

/// The slowest maze is also judged, so it convicts a program that needs more than the limit.
SubmissionCampaign fuzz_for_slowest(const Program& program, const HuntOptions& options,
                                    const fs::path& out, const Progress& progress);

}  // namespace tempter
