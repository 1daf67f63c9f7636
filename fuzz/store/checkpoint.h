#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/progress.h"
#include "base/shard.h"
#include "oracle/tally.h"

namespace tempter {

/// How far one shard of a sweep has come. It is also the shard's result once it is complete.
struct Checkpoint {
  int max_cells = 0;
  int max_side = limits::kMaxLegalSide;
  Shard shard;
  std::string fault;
  /// Identifies the submission that was swept, with its limits. Empty for the solvers alone.
  std::string submission;
  /// Identifies the program that did the work. Work of another build is not resumed.
  std::string build;
  std::uint64_t chunks_done = 0;
  bool complete = false;
  /// It stopped at a finding.
  bool failed = false;
  /// In milliseconds since 1970. Of two records of one shard, a merge keeps the later.
  std::int64_t saved_at = 0;
  std::uint64_t mazes = 0;
  Tally tally;
};

std::int64_t milliseconds_now();

fs::path checkpoint_file(const fs::path& out, const Checkpoint& checkpoint);
void store_checkpoint(const fs::path& out, const Checkpoint& checkpoint);
/// Throws InputError if it is damaged.
Checkpoint load_checkpoint(const fs::path& file);
std::vector<fs::path> checkpoint_files(const fs::path& out);

}  // namespace tempter
