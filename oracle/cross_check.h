// Puts one case to every solver, and settles it by the rule in agreement.h.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "oracle/mismatch.h"
#include "oracle/tally.h"
#include "solvers/faults/catalogue.h"

namespace tempter {

struct CrossCheck {
  Answer truth = Answer::Unknown;
  Path witness;
  /// In the order of the solvers.
  std::vector<Answer> answers;
  std::optional<Mismatch> mismatch;
};

class CrossChecker {
 public:
  /// `solvers` holds no more entries than the registry.
  explicit CrossChecker(Tally& tally, std::span<const SolverEntry> solvers = kSolvers);

  /// Valid until the next call.
  const CrossCheck& check(const Maze& maze);
  /// Puts `maze` to a running fault.
  Answer ask_fault(ClassicSearch& program, const Maze& maze, Hazards hazards);

  std::span<const SolverEntry> entries() const { return entries_; }
  Solver& solver(std::size_t slot) const { return *solvers_[slot]; }
  Tally& tally() const { return tally_; }

 private:
  void count_case();

  Tally& tally_;
  std::span<const SolverEntry> entries_;
  std::vector<std::unique_ptr<Solver>> solvers_;
  CrossCheck result_;
};

/// Search nodes that a fault gets for one generated case: three times its own node-budget fault's.
inline constexpr std::uint64_t kFaultBudget = 30'000;

}  // namespace tempter
