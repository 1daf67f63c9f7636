#include "fuzz/solver_finding.h"

#include <fmt/core.h>

#include <deque>

#include "oracle/input_check.h"
#include "oracle/text/case_reader.h"

namespace tempter {
namespace {

/// The failing case, and two that may have led up to it.
constexpr std::size_t kCasesShownOfAFinding = 3;

const char* stored_kind(TargetFailureKind kind) {
  if (kind == TargetFailureKind::Crash) return kCrash;
  return kind == TargetFailureKind::Timeout ? kTimeout : kMismatch;
}

}  // namespace

std::string TargetFailure::signature() const {
  if (kind == TargetFailureKind::Mismatch) return Mismatch{culprit, 0, mistake}.signature();
  if (kind == TargetFailureKind::Timeout) return fmt::format("{}:{}", kTimeout, culprit);
  return fmt::format("{}:{}:{}", stored_kind(kind), culprit, detail);
}

AnsweredInput answers_to(const Cases& input, const Fault* fault, std::size_t most,
                         std::span<const SolverEntry> solvers) {
  std::deque<AnsweredCase> shown;
  Tally tally;
  InputChecker(tally, {fault}, solvers).check(input, [&](const CheckedCase& checked) {
    shown.push_back({checked.maze, checked.cross_check, checked.fault_answer});
    if (shown.size() > most) shown.pop_front();
  });
  return {{shown.begin(), shown.end()}, input.size()};
}

SolverFinding SolverFinding::of(TargetFailure failure, const std::string& target,
                                const Fault* fault) {
  Finding record;
  record.kind = stored_kind(failure.kind);
  record.signature = failure.signature();
  record.target = target;
  record.fault = fault != nullptr ? fault->name : "";
  return {std::move(failure), std::move(record), {}};
}

void SolverFinding::add_answers(const Fault* fault, std::span<const SolverEntry> solvers) {
  if (record.target != kSolversTarget || !failure.is_harmless()) return;
  if (const std::optional<Cases> cases = try_parse_cases(record.input))
    answers = answers_to(*cases, fault, kCasesShownOfAFinding, solvers);
}

}  // namespace tempter
