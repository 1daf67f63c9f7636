#pragma once

#include <string>
#include <vector>

#include "base/progress.h"
#include "judge/intake/submissions.h"
#include "problems/bone/report.h"

namespace tempter {

struct CheckOptions {
  JudgeOptions judge;
  std::uint64_t seed = 0;
  int max_side = limits::kMaxLegalSide;
  int jobs = 1;
  /// For each program that passes, a hunt of this long is added.
  double hunt_seconds = 0;
  /// Where findings are stored; empty to store none.
  fs::path out;
};

struct CheckResult {
  /// In the order of the submissions.
  std::vector<SubmissionReport> reports;
  std::vector<SkippedFile> skipped;
  std::vector<std::string> storage_errors;
  double seconds = 0;
};

/// Whatever goes wrong with one program becomes its JE, and does not stop the rest.
CheckResult check_submissions(const SubmissionList& submissions, const CheckOptions& options,
                              const Progress& progress);

}  // namespace tempter
