// The whole oracle for one input: the cross-check, the relations and an injected fault.
#pragma once

#include <functional>

#include "oracle/cross_check.h"

namespace tempter {

struct InputCheckOptions {
  const Fault* fault = nullptr;
  Hazards hazards = Hazards::Modelled;
  /// Try every relation on every solver, where a campaign tries a few that depend on the maze.
  bool all_relations = false;
};

struct CheckedCase {
  const Maze& maze;
  const CrossCheck& cross_check;
  std::optional<Answer> fault_answer;
};

class InputChecker {
 public:
  InputChecker(Tally& tally, InputCheckOptions options,
               std::span<const SolverEntry> solvers = kSolvers)
      : checker_(tally, solvers), options_(options) {}

  /// Stops at the first mismatch. `observe` sees each case, that one included.
  std::optional<Mismatch> check(std::span<const Maze> cases,
                                const std::function<void(const CheckedCase&)>& observe = {});

 private:
  std::optional<Mismatch> check_relations(const Maze& maze, const CrossCheck& cross_check);

  CrossChecker checker_;
  InputCheckOptions options_;
};

/// The index of the first case on which a fresh instance of `fault` goes wrong, given the right
/// answers. Hazards are modelled.
std::optional<std::size_t> first_failure(const Fault& fault, std::span<const Maze> cases,
                                         const std::vector<bool>& answers,
                                         std::uint64_t budget_per_case = kFaultBudget);

}  // namespace tempter
