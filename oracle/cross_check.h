// Puts one case to every solver, and settles it by the rule in agreement.h.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "oracle/tally.h"
#include "solvers/faults/catalogue.h"

namespace tempter {

struct Mismatch {
  std::string culprit;
  /// Short and stable, as it is part of a signature: "false-no", "bad-path", "symmetry".
  std::string what;
  /// Completes a sentence that begins with the culprit.
  std::string message;

  std::string signature() const { return "mismatch:" + culprit + ":" + what; }
  std::string sentence() const { return culprit + " " + message; }
};

struct Judgement {
  Answer truth = Answer::Unknown;
  Path witness;
  /// In the order of the solvers.
  std::vector<Answer> outcomes;
  std::optional<Mismatch> mismatch;
};

class CrossChecker {
 public:
  /// `solvers` holds no more entries than the registry.
  explicit CrossChecker(Tally& tally, std::span<const SolverEntry> solvers = kSolvers);

  /// Valid until the next call.
  const Judgement& judge(const Maze& maze);
  /// Puts `maze` to a running fault. A skip, or a truth that is unconfirmed, accuses nobody.
  Answer ask_fault(BlogSearch& program, const Maze& maze, Hazards hazards);

  std::span<const SolverEntry> entries() const { return entries_; }
  Solver& solver(std::size_t slot) const { return *solvers_[slot]; }
  Tally& tally() const { return tally_; }

 private:
  void count_judged_case();

  Tally& tally_;
  std::span<const SolverEntry> entries_;
  std::vector<std::unique_ptr<Solver>> solvers_;
  Judgement judgement_;
};

/// Search nodes that a fault gets for one generated case: three times its own node-budget fault's.
inline constexpr std::uint64_t kFaultBudget = 30'000;

/// What is wrong with `reply`, if anything.
std::optional<Mismatch> judge_reply(std::string_view culprit, Answer reply, Answer truth);

}  // namespace tempter
