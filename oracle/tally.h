#pragma once

#include <array>
#include <cstdint>

#include "solvers/registry.h"

namespace tempter {

/// What was really checked. It is plain data, so that a fuzz target can keep it in shared memory.
struct Tally {
  /// One for each solver, then one for an injected fault.
  static constexpr std::size_t kFaultSlot = kSolvers.size();
  using PerSolver = std::array<std::uint64_t, kFaultSlot + 1>;

  std::uint64_t inputs = 0;
  std::uint64_t cases = 0;
  std::uint64_t yes = 0;
  std::uint64_t no = 0;
  PerSolver answered{};
  PerSolver skipped{};
  /// The slot at work, which after a crash is the one to blame; negative between solvers.
  int running = -1;

  /// Cases with no path and fewer than two NOs.
  std::uint64_t unconfirmed() const { return cases - yes - no; }

  Tally& operator+=(const Tally& other) {
    inputs += other.inputs;
    cases += other.cases;
    yes += other.yes;
    no += other.no;
    for (std::size_t slot = 0; slot <= kFaultSlot; ++slot) {
      answered[slot] += other.answered[slot];
      skipped[slot] += other.skipped[slot];
    }
    return *this;
  }
};

}  // namespace tempter
