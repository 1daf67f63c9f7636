// The sentences that every form of report has about a submission. They are raw: each renderer makes
// them safe in its own way.
#pragma once

#include "problems/class_check.h"

namespace tempter {

/// Completes a sentence about the program: "says NO where a path exists".
std::string summary_of(const SubmissionReport& report);

/// What was observed, and the catalogued fault that it behaves like.
std::vector<std::string> explanation_of(const SubmissionReport& report);

/// What follows the verdict: the cause if one was found, and otherwise the summary.
std::string headline_of(const SubmissionReport& report);

/// For a table: the cause, the name of the fault, or else the summary of a rejection.
std::string short_cause(const SubmissionReport& report);

/// "AC", or for an AC that --strict rejects, "AC, rejected by --strict".
std::string verdict_text(const SubmissionReport& report, bool strict);

/// What the program gave for the case that is drawn. It is printable.
std::string given_text(const Failure& failure, const MazeEvidence& evidence);

/// The beginning of what it wrote to standard output.
std::string output_excerpt(const Failure& failure);

std::string no_coverage_text(const NoCoverage& no_coverage);

/// The command that shows the stored failure again, or nothing if none was stored.
std::string next_command(const SubmissionReport& report, std::string_view judge_flags);

/// The command that writes the repair, or searches longer for one. Nothing if the source was not
/// read.
std::string fix_command(const SubmissionReport& report, std::string_view judge_flags);

/// "4 programs: 3 AC, 1 WA", and whether that is only a part of the class.
std::string class_headline(const CheckResult& result, bool strict);

/// What is stored of a rejection; nothing if no input shows it.
std::optional<Finding> finding_of(const SubmissionReport& report, const Problem& problem,
                                  bool strict);

}  // namespace tempter
