// Names the cause of a failure. A confident wrong diagnosis is worse than none, so a fault is named
// only if it gives the program's answer on the counterexample, on mazes near it and on every probe,
// and no other fault does. Otherwise only what was observed is stated.
#pragma once

#include <string>
#include <vector>

#include "problems/bone/search.h"
#include "solvers/faults/catalogue.h"

namespace tempter {

struct Diagnosis {
  const Fault* fault = nullptr;
  std::vector<std::string> sentences;
};

/// `failure` has been minimised.
Diagnosis diagnose(const Program& program, const Plan& plan, const Failure& failure);

}  // namespace tempter
