#pragma once

#include "judge/maze/testset/selection.h"
#include "judge/tasks/class_check.h"

namespace tempter {

/// How one program fares on the finished test set.
struct Opponent {
  SubmissionReport report;
  /// The name of the file that rejects it, if one does, and whether that was added for the purpose.
  std::string rejected_by;
  bool needed_a_new_file = false;
};

/// Runs each program on `files`, and searches those that pass as `check` does. A wrong program that
/// the files accept has a failure in its report.
std::vector<Opponent> try_against(const std::vector<TestFile>& files,
                                  const SubmissionList& programs, int max_side,
                                  const CheckOptions& options, const Progress& progress);

/// Adds a file for each wrong program that `files` would accept.
std::vector<Opponent> strengthen_against(std::vector<TestFile>& files,
                                         const SubmissionList& programs, int max_side,
                                         const CheckOptions& options, const Progress& progress);

}  // namespace tempter
