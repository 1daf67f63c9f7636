#pragma once

#include <string>
#include <vector>

#include "base/store/finding.h"
#include "fuzz/store/checkpoint.h"
#include "fuzz/warning.h"

namespace tempter {

/// The shards of one sweep, added up.
struct MergedSweep {
  int max_cells = 0;
  int max_side = 0;
  int shards = 0;
  /// Shards that are absent, unfinished or the work of another build than the latest shard's. The
  /// sweep is complete only if there are none.
  std::vector<int> missing;
  /// Those of them that stopped at a finding.
  std::vector<int> failed;
  std::uint64_t mazes = 0;
  Tally tally;
  /// As in Checkpoint.
  std::string submission;
};

struct MergeResult {
  std::size_t inputs_read = 0;
  std::size_t inputs_kept = 0;
  std::size_t findings_read = 0;
  std::vector<Finding> findings;
  std::vector<MergedSweep> sweeps;
  std::vector<Warning> warnings;
};

/// Adds the campaigns in `sources` to `out`: the inputs that add coverage, one finding for each
/// signature, and the sweep shards. The sources are only read.
MergeResult merge_campaigns(const std::vector<fs::path>& sources, const fs::path& out);

}  // namespace tempter
