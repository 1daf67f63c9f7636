#pragma once

#include <optional>
#include <vector>

#include "base/progress.h"
#include "fuzz/replay_entries.h"
#include "fuzz/solver_finding.h"

namespace tempter {

struct Replayed {
  ReplayEntry entry;
  std::uint64_t cases = 0;
  std::optional<SolverFinding> finding;
  /// It is a submission's finding, and was not run.
  bool needs_submission = false;
  /// For an entry that passes, if it is a stored finding or the replay is short. Of a parser's
  /// input no case is shown.
  std::optional<AnsweredInput> answers;
};

struct ReplayResult {
  Tally tally;
  std::vector<Replayed> entries;
};

/// Runs each entry in its sanitized target, and goes on after one that crashes.
ReplayResult replay(std::vector<ReplayEntry> entries, const Fault* fault, const Progress& progress);

/// The finding with the smallest input that fails as `entry` does. Throws InputError if it passes.
SolverFinding shrink_entry(const ReplayEntry& entry, const Fault* fault);

}  // namespace tempter
