// A failure of a solver, an injected fault or the parser, with all that a report says about it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/store/finding.h"
#include "oracle/cross_check.h"

namespace tempter {

enum class TargetFailureKind : std::uint8_t { Mismatch, BrokenParserRule, Crash, Timeout };

struct TargetFailure {
  TargetFailureKind kind = TargetFailureKind::Mismatch;
  /// A solver's or a fault's name, "parser", or "oracle" for the code between the solvers.
  std::string culprit;
  bool is_injected_fault = false;
  /// For a Mismatch.
  Mistake mistake;
  /// The name of the parser's rule, or the sanitizer's name for the crash.
  std::string detail;
  bool fails_again = true;

  std::string signature() const;
  /// Then the solvers can be given its input in this process: a mismatch harms nobody, and a
  /// fault's crash is only modelled here.
  bool is_harmless() const { return kind == TargetFailureKind::Mismatch || is_injected_fault; }
};

/// Makes the sentence that is stored with a finding.
using FailureWording = std::string (*)(const TargetFailure&);
inline std::string signature_alone(const TargetFailure& failure) { return failure.signature(); }

struct AnsweredCase {
  Maze maze;
  CrossCheck cross_check;
  std::optional<Answer> fault_answer;
};

/// A few cases of an input, with everyone's answer.
struct AnsweredInput {
  std::vector<AnsweredCase> shown;
  std::size_t total = 0;
};

/// The cases of `input` up to the first that fails, and at most the last `most` of those.
AnsweredInput answers_to(const Cases& input, const Fault* fault, std::size_t most,
                         std::span<const SolverEntry> solvers = kSolvers);

struct SolverFinding {
  TargetFailure failure;
  /// Its `message` is empty unless it has been stored.
  Finding record;
  /// None if its input is no judge input, or is not harmless.
  AnsweredInput answers;

  /// Without an input. `fault` is the one that was injected, if any.
  static SolverFinding of(TargetFailure failure, const std::string& target, const Fault* fault);
  /// Once its input is final.
  void add_answers(const Fault* fault, std::span<const SolverEntry> solvers = kSolvers);
};

}  // namespace tempter
