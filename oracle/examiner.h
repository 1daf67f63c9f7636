// The whole oracle for one input: the cross-check, the relations and an injected fault.
#pragma once

#include <functional>

#include "oracle/cross_check.h"

namespace tempter {

struct ExaminerOptions {
  const Fault* fault = nullptr;
  Hazards hazards = Hazards::Modelled;
  /// Try every relation on every solver, where a campaign tries a few that depend on the maze.
  bool all_relations = false;
};

struct Examined {
  const Maze& maze;
  const Judgement& judgement;
  std::optional<Answer> fault_reply;
};

class Examiner {
 public:
  Examiner(Tally& tally, ExaminerOptions options, std::span<const SolverEntry> solvers = kSolvers)
      : checker_(tally, solvers), options_(options) {}

  /// Stops at the first mismatch. `observe` sees each case, that one included.
  std::optional<Mismatch> examine(std::span<const Maze> cases,
                                  const std::function<void(const Examined&)>& observe = {});

 private:
  std::optional<Mismatch> check_relations(const Maze& maze, const Judgement& judgement);

  CrossChecker checker_;
  ExaminerOptions options_;
};

/// The index of the first case on which a fresh instance of `fault` goes wrong, given the right
/// answers. Hazards are modelled.
std::optional<std::size_t> first_failure(const Fault& fault, std::span<const Maze> cases,
                                         const std::vector<bool>& answers,
                                         std::uint64_t budget_per_case = kFaultBudget);

}  // namespace tempter
