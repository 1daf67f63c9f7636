// One `check` of a class. What the store has is reused, and the rest is judged, worded and stored.
#pragma once

#include "cli/commands/chosen_problem.h"
#include "cli/report/class_report.h"
#include "cli/report/formats/live_text.h"
#include "judge/tasks/class_check.h"

namespace tempter {

struct ClassOutcome {
  /// With every hint.
  ClassReport report;
  /// Its warnings are in the report, and not in its text.
  ProblemSummary problem;
  /// Of findings that could not be stored.
  std::vector<std::string> storage_errors;
};

/// `options.judge` is left to the problem, which is built only if a program has to be judged.
/// `settings` stands for all else that decides a result. Without it, the store is not touched.
/// `live` may be null.
ClassOutcome judge_class(const Arguments& arguments, const SubmissionList& submissions,
                         const CheckOptions& options, const std::optional<std::string>& settings,
                         LiveText* live);

}  // namespace tempter
