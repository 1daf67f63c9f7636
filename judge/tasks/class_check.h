// `tempter check`: build, check and explain each of a list of submissions.
#pragma once

#include "judge/tasks/examine.h"

namespace tempter {

struct CheckOptions {
  JudgeOptions judge;
  std::uint64_t seed = 0;
  int jobs = 1;
  /// For each program that passes, a hunt of this long is added.
  double hunt_seconds = 0;
  /// Whether to look inside the program.
  bool explains = true;
  /// Whether to set a report's `share_right`, and its `may_depend_on_load`. Both take more runs.
  bool measures_share = false;
  bool weighs_load = false;
};

struct CheckResult {
  /// In the order of the submissions.
  std::vector<SubmissionReport> reports;
  std::vector<SkippedFile> skipped;
  /// The programs that an interrupt left without a verdict.
  std::vector<std::string> unjudged;
  double seconds = 0;
};

/// Gets the index of a submission, and its report.
using OnJudged = std::function<void(std::size_t, const SubmissionReport&)>;

/// Whatever goes wrong with one program does not stop the rest. `on_judged` gets each report as
/// soon as it is ready, and `on_fact` gets it before that, each time it has grown. One is called at
/// a time. After Ctrl-C, returns every report that has a verdict, with as much as was found.
CheckResult check_submissions(const SubmissionList& submissions, const Problem& problem,
                              const CheckOptions& options, const Progress& progress,
                              const OnJudged& on_judged = {}, const OnJudged& on_fact = {});

}  // namespace tempter
