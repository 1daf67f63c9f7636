// A timed campaign of the solvers against each other.
//
// Each job runs a libFuzzer target on the shared corpus. A target that fails leaves its input under
// pending/; the input is rerun, shrunk and stored, and only then removed, so that a campaign killed
// at any moment loses nothing and the next one on the same folder takes it up. The job then
// restarts its target.
#pragma once

#include <string>
#include <vector>

#include "base/files.h"
#include "base/progress.h"
#include "base/shard.h"
#include "fuzz/solver_finding.h"
#include "fuzz/warning.h"
#include "oracle/tally.h"
#include "solvers/faults/catalogue.h"

namespace tempter {

struct CampaignOptions {
  fs::path out;
  double seconds = 0;
  int jobs = 1;
  std::uint64_t seed = 0;
  Shard shard;
  int max_side = limits::kMaxLegalSide;
  /// With a fault, the campaign ends at its first finding.
  const Fault* fault = nullptr;
  bool use_shipped_corpus = true;
  FailureWording wording = signature_alone;
};

struct CampaignResult {
  Tally tally;
  std::uint64_t parser_inputs = 0;
  double seconds = 0;
  std::size_t resumed_inputs = 0;
  std::size_t corpus_inputs = 0;
  std::vector<SolverFinding> findings;
  /// Stored by earlier campaigns, and not failing in this one.
  std::size_t other_findings = 0;
  std::vector<Warning> warnings;
  /// What could not be written. The campaign carries on without it.
  std::vector<std::string> storage_errors;
};

/// After Ctrl-C, returns what was done so far. Throws HarnessError if no case was run.
CampaignResult run_campaign(const CampaignOptions& options, const Progress& progress);

}  // namespace tempter
