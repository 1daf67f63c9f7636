// Runs a sanitized fuzz target in a process of its own, and tells what became of it.
#pragma once

#include <optional>
#include <span>

#include "base/process/process.h"
#include "base/shared_memory.h"
#include "fuzz/solver_finding.h"
#include "fuzz/targets/protocol.h"
#include "solvers/faults/catalogue.h"

namespace tempter {

/// libFuzzer takes 32 bits, and takes 0 to mean a random seed.
std::string libfuzzer_seed_flag(std::uint64_t seed, std::uint64_t stream);

class TargetRunner {
 public:
  TargetRunner(std::string target, const Fault* fault);

  /// Runs the target with libFuzzer's `flags`, without symbols in its reports, which take 0.2 s.
  Command command(const std::vector<std::string>& flags) const;
  /// Fuzzes from `corpus` until it fails or is stopped, and saves a failing input as `artifact`.
  Command fuzzing_command(const fs::path& corpus, const fs::path& artifact, int max_side) const;

  /// The failure that `result` shows, without its input. Throws HarnessError if the target did not
  /// get as far as an input.
  std::optional<SolverFinding> failure_in(const RunResult& result) const;

  /// Runs one input, for a full report.
  std::optional<SolverFinding> rerun(const std::string& input);
  /// Gives it the smallest input with its signature, and renews its report.
  void shrink_finding(SolverFinding& finding);

  TargetStatus& status() const { return *status_; }
  const std::string& target() const { return target_; }

 private:
  std::optional<SolverFinding> run_one(const std::string& input, bool for_report);
  TargetFailure failure_of(const NoticedFailure& noticed, const RunResult& result) const;
  std::string culprit() const;
  std::string shrunk(const SolverFinding& finding);

  std::string target_;
  const Fault* fault_;
  SharedMemory<TargetStatus> status_;
};

}  // namespace tempter
