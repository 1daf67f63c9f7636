// A timed search for a failure in one program.
//
// C and C++ run under libFuzzer, guided by their own coverage. That build only suggests inputs: a
// failure counts once the build that `check` judges shows it too. Other programs get generated and
// mutated cases with no guide.
#pragma once

#include "base/progress.h"
#include "base/shard.h"
#include "oracle/tally.h"
#include "problems/bone/search.h"

namespace tempter {

struct HuntOptions {
  /// Compilation aside.
  double seconds = 0;
  int jobs = 1;
  std::uint64_t seed = 0;
  int max_side = limits::kMaxLegalSide;
  Shard shard;
  /// Where the inputs that add coverage are kept; empty to keep none.
  fs::path corpus;
};

struct HuntResult {
  std::uint64_t cases = 0;
  std::optional<Failure> failure;
  /// Empty if coverage guided the whole hunt.
  std::string blind_because;
  /// An input on which only the coverage build failed, which points to undefined behaviour.
  std::optional<Cases> differs_between_builds;
};

/// Ends at the first failure. Throws HarnessError if the program answered no case.
HuntResult hunt(const Program& program, const HuntOptions& options, const Progress& progress);

}  // namespace tempter
