// Ranks the evidence from a program's source, and words it.
#pragma once

#include "cli/report/words/cause_text.h"
#include "judge/tasks/report.h"

namespace tempter {

struct ExplanationText {
  /// The best evidence of where the fault is.
  std::optional<CauseText> cause;
  /// What else was seen. Its lines are not claimed to be at fault.
  std::vector<CauseText> observations;
};

ExplanationText explanation_text(const SubmissionReport& report);

}  // namespace tempter
