// Decides a pruning rule for every legal case, with no sampling. docs/proofs.md has the argument.
#pragma once

#include "oracle/prove/refutation.h"

namespace tempter {

/// Up to here the search for a maze whose answer changes is exhaustive. Beyond, it has a budget.
inline constexpr int kAlwaysSettledCells = 12;

struct Proof {
  std::uint64_t legal_cases = 0;
  /// For a sound rule that is applied before the search.
  std::optional<std::uint64_t> cases_cut;
  /// It is sound only because it is false wherever it is tested.
  bool never_holds = false;
  /// The smallest by cells, then T, then walls. One that changes the answer goes before any other.
  std::optional<Refutation> refutation;
  /// The variables' values where the refutation's path is cut.
  std::string values;
};

/// Throws InputError if the rule is undefined on some case. Tests lower `max_cells`, to a size that
/// brute force can follow.
Proof prove(const Rule& rule, int jobs, int max_cells = limits::kMaxCells);

}  // namespace tempter
