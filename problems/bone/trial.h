// One run of a program on cases whose answers are known.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "judge/program.h"
#include "solvers/maze.h"

namespace tempter {

struct Trial {
  /// TLE and MLE only say that this run was stopped, or was refused memory. Whether that convicts
  /// the program depends on the input.
  Verdict verdict = Verdict::AC;
  RunResult run;
  std::vector<bool> expected;
};

/// Each confirmed by two solvers.
std::vector<bool> confirmed_answers(std::span<const Maze> cases);

/// A run that crashes or is killed is judged by that, and not by its partial output.
Trial try_input(const Program& program, std::string input, std::vector<bool> expected,
                double cpu_seconds);
Trial try_cases(const Program& program, std::span<const Maze> cases, double cpu_seconds);

/// For input on which the limits hold: the timing file or a single case. MLE is by peak memory, and
/// TLE takes three runs past the limit.
Trial try_against_limits(const Program& program, const std::string& input,
                         const std::vector<bool>& expected);

/// Completes a sentence about the program.
std::string describe_trial(const Program& program, const Trial& trial);
bool overflowed_stack(const Program& program, const RunResult& run);

}  // namespace tempter
