// The sentences from which a WordedReport is made. They are raw: each renderer makes them safe in
// its own way.
#pragma once

#include "cli/report/worded_report.h"
#include "judge/tasks/class_check.h"

namespace tempter {

/// Completes a sentence about the program: "says NO where a path exists".
std::string summary_of(const SubmissionReport& report);

/// What was observed, and the catalogued fault that it behaves like.
std::vector<Sentence> remarks_on(const SubmissionReport& report, bool has_cause);

/// What the program gave for the case that is drawn. It is printable.
std::string given_text(const Failure& failure, const MazeEvidence& evidence);

/// The beginning of what it wrote to standard output.
std::string output_excerpt(const Failure& failure);

std::string no_coverage_text(const NoCoverage& no_coverage);

/// What is stored of a rejection; nothing if no input shows it.
std::optional<Finding> finding_of(const SubmissionReport& report, const Problem& problem,
                                  bool strict);

}  // namespace tempter
