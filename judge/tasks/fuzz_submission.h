// `tempter fuzz SUBMISSION`: a hunt, with its failure shrunk and explained as `check` would.
#pragma once

#include "judge/search/hunt/unreached.h"
#include "judge/tasks/class_check.h"

namespace tempter {

struct SubmissionCampaign {
  SubmissionReport report;
  std::optional<NoCoverage> no_coverage;
  /// After a guided hunt that found nothing worse than PE.
  std::optional<LineCoverage> lines;
};

/// Keeps the program's corpus under `out`, and resumes from it.
SubmissionCampaign fuzz_submission(const Program& program, const Problem& problem,
                                   const HuntOptions& options, const fs::path& out,
                                   const Progress& progress);

/// The report on a search that put `cases` cases to the program, and may have found a failure.
SubmissionReport report_on_search(const Program& program, const Problem& problem,
                                  std::uint64_t seed, std::uint64_t cases,
                                  const std::optional<Failure>& failure);

}  // namespace tempter
