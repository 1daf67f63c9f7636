// `replay` and `shrink` with --submission.
#pragma once

#include "fuzz/replay_entries.h"
#include "judge/tasks/inspection.h"

namespace tempter {

struct SubmissionReplay {
  ReplayEntry entry;
  /// Nothing if the entry could not be read, or is no judge input. Its `failure` is the run on the
  /// entry, whether or not that failed.
  std::optional<SubmissionReport> report;
  /// Whether notes reject it, as they did in the check that stored the entry.
  bool is_strict = false;
  bool is_legal = true;
};

/// Runs `program` on each entry, printed cleanly, and then its sanitizer build if it has one.
std::vector<SubmissionReplay> replay_submission(const Program& program, const Problem& problem,
                                                std::vector<ReplayEntry> entries, bool strict);

/// Throws InputError if the program passes `entry`.
SubmissionReport shrink_for_submission(const Program& program, const Problem& problem,
                                       const ReplayEntry& entry);

}  // namespace tempter
