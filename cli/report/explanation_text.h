// Ranks the evidence from a program's source, and words it.
#pragma once

#include "cli/report/cause_text.h"
#include "problems/report.h"

namespace tempter {

struct ExplanationText {
  /// The best evidence of where the fault is.
  std::optional<CauseText> cause;
  /// What else was seen. Its lines are not claimed to be at fault.
  std::vector<CauseText> observations;
};

ExplanationText explanation_text(const SubmissionReport& report);

}  // namespace tempter
