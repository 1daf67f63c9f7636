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

struct ShownLine {
  int number = 0;
  std::string text;
};

/// The first few of `lines` in the order of the source, without the indentation that they share.
std::vector<ShownLine> shown_lines(const Explanation& explanation, std::vector<int> lines);

/// The lines of a repair's diff that begin with - or +, with "..." between changes that lie apart.
std::string changed_lines_text(const Repair& repair);

}  // namespace tempter
