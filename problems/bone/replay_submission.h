#pragma once

#include <optional>
#include <vector>

#include "fuzz/replay_entries.h"
#include "judge/program.h"
#include "problems/bone/report.h"

namespace tempter {

struct SubmissionReplay {
  ReplayEntry entry;
  /// Nothing if the entry could not be read, or is no judge input.
  std::optional<SubmissionReport> report;
};

/// Runs `program` on each entry, printed cleanly. A report's counterexample is the entry, whether
/// or not it fails.
std::vector<SubmissionReplay> replay_submission(const Program& program,
                                                std::vector<ReplayEntry> entries);

/// Throws InputError if the program passes `entry`.
Finding shrink_for_submission(const Program& program, const ReplayEntry& entry);

}  // namespace tempter
