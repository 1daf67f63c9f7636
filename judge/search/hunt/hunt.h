// A timed search for a failure in one program.
//
// C and C++ run from the fork server, guided by their own coverage. That build only suggests
// inputs: a failure counts once the build that `check` judges shows it too. Other programs get
// fresh cases with no guide.
#pragma once

#include "base/progress.h"
#include "base/shard.h"
#include "judge/search/hunt/coverage_build.h"
#include "judge/search/tester.h"

namespace tempter {

struct HuntOptions {
  /// Compilation aside.
  double seconds = 0;
  int jobs = 1;
  std::uint64_t seed = 0;
  Shard shard;
  /// Where the inputs that add coverage are kept, and resumed from; empty to keep none.
  fs::path corpus;
};

struct HuntResult {
  std::uint64_t cases = 0;
  std::optional<Failure> failure;
  /// Nothing if coverage guided the whole hunt.
  std::optional<NoCoverage> no_coverage;
  /// A test on which only the coverage build failed, which points to undefined behaviour.
  std::optional<Test> differs_between_builds;
  /// The inputs that added coverage.
  std::vector<Input> corpus;
};

/// The legal inputs in `corpus`, which may be empty or not there yet.
std::vector<Input> resumed_inputs(const Problem& problem, const fs::path& corpus);

/// Ends at the first failure. Throws HarnessError if the program answered no case.
HuntResult hunt(const Program& program, const Problem& problem, const HuntOptions& options,
                const Progress& progress);

}  // namespace tempter
