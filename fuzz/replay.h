#pragma once

#include <optional>
#include <vector>

#include "base/progress.h"
#include "fuzz/replay_entries.h"
#include "oracle/cross_check.h"

namespace tempter {

/// One case with everyone's answer, for a reader.
struct CaseView {
  Maze maze;
  Judgement judgement;
  std::optional<Answer> fault_reply;
};

/// The cases of `input` up to the first that fails, and at most the last `most` of those.
std::vector<CaseView> view_cases(const std::string& input, const Fault* fault, std::size_t most);

struct Replayed {
  ReplayEntry entry;
  std::uint64_t cases = 0;
  std::optional<Finding> finding;
  /// Why it was not run, where that is no error.
  std::string skipped;
};

struct ReplayResult {
  Tally tally;
  std::vector<Replayed> entries;
};

/// Runs each entry in its sanitized target, and goes on after one that crashes.
ReplayResult replay(std::vector<ReplayEntry> entries, const Fault* fault, const Progress& progress);

/// The finding with the smallest input that fails as `entry` does. Throws InputError if it passes.
Finding shrink_entry(const ReplayEntry& entry, const Fault* fault);

}  // namespace tempter
