#pragma once

#include "judge/tasks/inspection.h"

namespace tempter {

/// A problem, with what it adds to a report once the search is over.
class JudgedProblem : public Problem {
 public:
  /// Adds what is needed to show the failure. It runs no program.
  virtual void illustrate(SubmissionReport& report) const = 0;
  /// Adds what more runs of the program reveal.
  virtual void diagnose(const Program& program, std::uint64_t seed,
                        SubmissionReport& report) const = 0;
  virtual std::unique_ptr<Inspection> inspect(const Program& program) const {
    return std::make_unique<Inspection>(program, *this);
  }
};

}  // namespace tempter
