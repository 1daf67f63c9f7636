// Compares a program's answers with those of the catalogued faults. A confident wrong diagnosis is
// worse than none, so a fault is named only if it gives the program's answer on the counterexample,
// on mazes near it and on every probe, and no other fault does. Otherwise only what was observed is
// kept.
#pragma once

#include "judge/search/tester.h"
#include "solvers/faults/catalogue.h"

namespace tempter {

class MazeProblem;

/// Sound cuts that a program may make ahead of a faulty search, where they hide some of its YESes.
struct SoundCuts {
  bool count = false;
  bool parity = false;
};

/// How a program that matches no one fault answered the probes.
struct WrongAnswerPattern {
  std::uint64_t probes = 0;
  std::uint64_t false_no = 0;
  std::uint64_t false_yes = 0;
  bool only_when_sides_differ = false;
};

struct Diagnosis {
  const Fault* fault = nullptr;
  SoundCuts behind;
  std::size_t probes = 0;
  std::optional<WrongAnswerPattern> pattern;

  /// It runs out of CPU time on the timing file, and is in time once the mazes of the wrong parity
  /// there have a T of 1.
  bool is_slow_on_wrong_parity = false;
};

/// `failure` has been shrunk.
Diagnosis diagnose_failure(const Program& program, const MazeProblem& problem, std::uint64_t seed,
                           const Failure& failure);

}  // namespace tempter
