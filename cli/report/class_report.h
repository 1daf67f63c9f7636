// All that one `check` has to report, in words.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/report/worded_report.h"
#include "judge/intake/submissions.h"

namespace tempter {

/// How a program differs from the last time that it was checked with the same --out.
struct ProgramChange {
  std::string path;
  /// Nothing for a program that is new, and for one that is gone.
  std::optional<Verdict> before;
  std::optional<Verdict> after;
  /// False if only its verdict has changed.
  bool is_edited = false;
};

struct ClassReport {
  /// In the order of the submissions.
  std::vector<WordedReport> programs;
  std::vector<SkippedFile> skipped;
  /// The programs that an interrupt left without a verdict.
  std::vector<std::string> unjudged;
  double seconds = 0;
  bool strict = false;
  bool is_own_problem = false;
  /// The options that a `replay` must repeat.
  std::string judge_flags;

  /// The programs whose results come from the store.
  std::vector<std::string> reused;
  std::vector<ProgramChange> changes;

  /// Those of the programs, then of the unjudged ones, then of the skipped files.
  std::vector<std::string> paths() const;
};

inline constexpr const char* kNotJudged = "not judged: the check was interrupted";

/// "4 programs: 3 AC, 1 WA", and whether that is only a part of the class.
std::string class_headline(const ClassReport& report);

/// How many results were reused. It is empty if none was.
std::string reuse_text(const ClassReport& report);

/// Follows the program's name: "was edited: WA before, AC now".
std::string change_text(const ProgramChange& change);

/// "wrong answer".
std::string_view meaning_of(Verdict verdict);

/// The commands that write the repair and that show the stored failure again, one on each line.
std::string next_commands(const WordedReport& report, std::string_view judge_flags);

}  // namespace tempter
