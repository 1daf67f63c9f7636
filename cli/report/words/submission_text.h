// Reports on submissions, for a terminal: the verdict and the input, then the causes, the repair
// and the next command.
#pragma once

#include "cli/report/class_report.h"
#include "judge/tasks/class_check.h"
#include "judge/tasks/fuzz_submission.h"
#include "judge/tasks/slowest_maze.h"

namespace tempter {

/// The input of a counterexample, drawn, with what was expected and what came.
std::string counterexample_text(const SubmissionReport& report);

/// That, and what a program that crashed wrote to standard error.
std::string failure_block(const WordedReport& report);

std::string notes_text(const WordedReport& report);

/// The further causes, briefly.
std::vector<std::string> further_cause_blocks(const WordedReport& report);
/// Empty if there is neither a repair nor a partial one.
std::string repair_block(const WordedReport& report);

/// The report, in paragraphs.
std::vector<std::string> report_blocks(const WordedReport& report, bool strict,
                                       std::string_view judge_flags);
/// Those of them that stay true whatever is found later.
std::vector<std::string> settled_blocks(const WordedReport& report, bool strict);

std::string submission_text(const WordedReport& report, bool strict, std::string_view judge_flags);
inline std::string submission_text(const SubmissionReport& report, bool strict,
                                   std::string_view judge_flags) {
  return submission_text(worded(report), strict, judge_flags);
}

inline constexpr std::string_view kSlowestMazePasses =
    "answers its slowest maze correctly and in time";

std::string slowest_text(const Slowest& slowest, std::optional<double> time_limit);
std::string submission_campaign_text(const SubmissionCampaign& campaign,
                                     std::string_view judge_flags);
std::string slowest_campaign_text(const SlowestForProgram& result, std::string_view judge_flags);

}  // namespace tempter
