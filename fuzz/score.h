// Measures the harness: how many cases each strategy needs to catch each catalogued fault.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/progress.h"
#include "solvers/faults/catalogue.h"

namespace tempter {

enum Strategy : std::uint8_t { kUniform, kGenerators, kRapidCheck, kLibFuzzer, kCorpus };
inline constexpr std::array<std::string_view, 5> kStrategyNames{"uniform", "families", "rapidcheck",
                                                                "libfuzzer", "corpus"};

struct ScoreOptions {
  std::vector<const Fault*> faults;
  std::uint64_t seed = 0;
  int seeds = 5;
  /// A fault that is not caught within this many cases is missed.
  std::uint64_t max_cases = 100'000;
  int max_side = limits::kMaxLegalSide;
  int jobs = 1;
};

/// The number of the case that caught the fault; nothing for a miss.
using CasesToCatch = std::optional<std::uint64_t>;

struct FaultScore {
  const Fault* fault = nullptr;
  /// The median over the seeds, by Strategy.
  std::array<CasesToCatch, kStrategyNames.size()> medians;
};

std::vector<FaultScore> score_faults(const ScoreOptions& options, const Progress& progress);

/// The geometric mean of uniform's cases over the strategy's, for the faults on which uniform needs
/// more than 1,000. A miss counts as `max_cases`. Nothing if there is no such fault.
std::optional<double> gain_over_uniform(const std::vector<FaultScore>& scores, Strategy strategy,
                                        std::uint64_t max_cases);

}  // namespace tempter
