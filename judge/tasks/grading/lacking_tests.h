// `export` for a problem of the user's own: a few tests that close the gaps of a grading.
#pragma once

#include "judge/tasks/grading/grading.h"

namespace tempter {

inline constexpr std::size_t kMostAddedTests = 40;

struct AddedTest {
  Test test;
  /// Why it is there. The indices are those of the grading.
  std::vector<std::size_t> programs;
  std::vector<std::size_t> mutants;
  std::vector<std::size_t> bounds;
  bool is_slow = false;
};

struct LackingTests {
  std::vector<AddedTest> tests;
  /// Inputs that were wanted, and that some accepted solution does not answer alike and in time.
  std::size_t unsettled = 0;
  /// Gaps that the tests do not close.
  std::size_t open_programs = 0;
  std::size_t open_mutants = 0;
  std::size_t open_bounds = 0;
};

/// After Ctrl-C it returns what it has.
LackingTests lacking_tests(const Grading& grading, const custom::CustomProblem& problem,
                           const GradingOptions& options);

}  // namespace tempter
