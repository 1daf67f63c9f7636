// The failures of solvers, in words.
#pragma once

#include <string>
#include <vector>

#include "fuzz/solver_finding.h"

namespace tempter {

/// One sentence, which begins with the culprit.
std::string failure_text(const TargetFailure& failure);

/// The record, with that sentence as its message.
Finding worded(const SolverFinding& finding);
std::vector<Finding> worded(const std::vector<SolverFinding>& findings);

}  // namespace tempter
