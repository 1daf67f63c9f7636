// What the text and the HTML report both say about a submission. All of it is printable.
#pragma once

#include "problems/bone/report.h"

namespace tempter {

/// The case of a counterexample that is worth drawing.
struct Evidence {
  /// Counting from 0.
  std::size_t index = 0;
  Maze maze;
  std::optional<Path> path;
  std::string expected;
  std::string got;
  std::string why_not;
};

/// Nothing for the timing file, where no one case is to blame.
std::optional<Evidence> evidence_of(const SubmissionReport& report);

/// The command that shows the stored failure again, or nothing if none was stored.
std::string next_command(const SubmissionReport& report, std::string_view judge_flags);

/// "terminator, whitespace".
std::string note_kinds(const SubmissionReport& report);

/// "3 AC, 1 WA".
std::string verdict_counts(const std::vector<SubmissionReport>& reports);

}  // namespace tempter
