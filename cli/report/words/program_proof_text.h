// The proof of a whole program, or why there is none, in a student's words.
#pragma once

#include <optional>

#include "cli/report/worded_report.h"
#include "judge/tasks/report.h"

namespace tempter {

/// Nothing if the report has no proof.
std::optional<WordedProof> worded_proof(const SubmissionReport& report);

}  // namespace tempter
