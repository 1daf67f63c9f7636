// Cross-checks every legal case up to a number of cells.
//
// The mazes are cut into numbered chunks, dealt to the shards in turn. Chunks finish out of order
// but are counted in order, so a checkpoint is one number and the counts never depend on the jobs.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/shard.h"
#include "fuzz/solver_finding.h"
#include "fuzz/store/checkpoint.h"
#include "fuzz/warning.h"
#include "solvers/faults/catalogue.h"

namespace tempter {

/// Someone beside the solvers who answers every case, such as a submitted program.
struct SweepGuest {
  /// Tells its checkpoints from those of other guests.
  std::string identity;
  /// Given a chunk's cases and their answers, returns those on which it fails, or none. It is
  /// called from several threads.
  std::function<Cases(const Cases&, const std::vector<bool>&)> failing_part;
};

struct SweepOptions {
  fs::path out;
  int max_cells = 0;
  int max_side = limits::kMaxLegalSide;
  int jobs = 1;
  Shard shard;
  const Fault* fault = nullptr;
  std::span<const SolverEntry> solvers = kSolvers;
  FailureWording wording = signature_alone;
  const SweepGuest* guest = nullptr;
};

struct SweepResult {
  Checkpoint done;
  /// How many of its mazes came from a checkpoint.
  std::uint64_t resumed_mazes = 0;
  double seconds = 0;
  /// A sweep stops at its first finding.
  std::vector<SolverFinding> findings;
  /// What the guest failed on, which is for the caller to shrink and store.
  Cases guest_failed_on;
  std::vector<Warning> warnings;
  std::vector<std::string> storage_errors;
};

/// Resumes an unfinished sweep of this build; a finished one is run anew. After Ctrl-C, returns
/// what was done so far.
SweepResult run_sweep(const SweepOptions& options, const Progress& progress);

}  // namespace tempter
