// All that one `check` has to report, in words.
#pragma once

#include <cstdint>
#include <map>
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

/// A line of any table of the class.
struct ClassRow {
  enum class State : std::uint8_t { Judged, Interrupted, Skipped };

  State state = State::Judged;
  std::string path;
  std::string student;
  /// Null unless it was judged, and then `reason` says why not.
  const WordedReport* program = nullptr;
  std::string reason;

  /// What stands in place of a verdict.
  std::string_view state_text() const { return state == State::Skipped ? "skipped" : "not judged"; }
};

struct ClassReport {
  /// In the order of the submissions.
  std::vector<WordedReport> programs;
  std::vector<SkippedFile> skipped;
  /// The programs that an interrupt left without a verdict.
  std::vector<std::string> unjudged;
  double seconds = 0;
  bool strict = false;
  /// The options that a `replay` must repeat.
  std::string judge_flags;

  /// The programs whose results come from the store.
  std::vector<std::string> reused;
  std::vector<ProgramChange> changes;
  /// Sentences on what is wrong with the problem. They hold for every program.
  std::vector<std::string> warnings;
  /// By the paths of the unjudged programs.
  std::map<std::string, std::string> students_of_unjudged;

  /// The programs, then the unjudged ones, then the skipped files.
  std::vector<ClassRow> rows() const;
  std::vector<std::string> paths() const;
};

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
