// One life of libFuzzer on a submission: the fork server, the hunt target, and the ties between.
#pragma once

#include <functional>
#include <memory>

#include "fuzz/generate/slow_search.h"
#include "problems/bone/hunt.h"

namespace tempter {

enum class Quarry : std::uint8_t { WrongAnswer, SlowestMaze };

struct CoverageBuild {
  /// Null if `blind_because` says why there is none.
  std::unique_ptr<Program> program;
  std::string blind_because;
};
CoverageBuild build_for_coverage(const Program& program, Quarry quarry);

struct GuidedResult {
  Tally tally;
  /// The input on which the coverage build failed, unless the run was stopped first.
  std::optional<Cases> suspect;
  WeighedMaze slowest;
};

/// `stream` tells apart the runs of one hunt. `should_stop` is asked often, with the counts so far.
GuidedResult run_guided(const Program& coverage_build, Quarry quarry, const HuntOptions& options,
                        std::uint64_t stream, const fs::path& corpus,
                        const std::function<bool(const Tally&)>& should_stop);

}  // namespace tempter
