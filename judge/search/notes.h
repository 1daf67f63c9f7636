// What a check remarks on beside the verdict: what passes here, and may not on another judge.
#pragma once

#include <variant>

#include "judge/run/sanitizer.h"
#include "judge/search/search.h"
#include "judge/search/shrink.h"

namespace tempter {

enum class NoteKind : std::uint8_t {
  UndefinedBehaviour,
  Whitespace,
  Terminator,
  Portability,
  Flaky,
  Slow,
  Incomplete,
};

/// It passes as it is judged, and fails when it is built for coverage.
struct BuildsDiffer {};

struct BrokenByInputForm {
  InputFormKind form;
  Trial trial;
};

struct BuiltWithRescues {
  std::vector<Rescue> rescues;
};

struct SlowOnTimingFile {
  double seconds = 0;
  double time_limit = 0;
  /// False if it is the slowest input of a problem that has no such file.
  bool has_timing_file = true;
};

struct SearchCutShort {
  std::vector<SkippedCases> not_run;
};

struct SanitizerBuildFailed {
  std::string compiler_message;
};

struct SanitizerRunCutShort {
  std::string stage;
  LaunchResult run;
};

struct Note {
  std::variant<SanitizerReport, BuildsDiffer, BrokenByInputForm, BuiltWithRescues, UnsteadyRuns,
               SlowOnTimingFile, SearchCutShort, SanitizerBuildFailed, SanitizerRunCutShort>
      fact;
  /// The input that shows it, as the program read it.
  std::optional<Test> test;

  NoteKind kind() const;
  bool fails_strict() const;
};

/// For a program with right answers: the forms of `tests` that break it, one of each kind of note.
std::vector<Note> input_form_notes(const Tester& tester, const std::vector<Test>& tests);

/// What the sanitized build of a program reports on a part of the plan, on a shrunk input. Nothing
/// for a language that has no sanitizers.
std::optional<Note> undefined_behaviour_note(const Program& program, const Plan& plan);

/// What `sanitized` reports on `test`, as it is.
std::optional<Note> sanitizer_note(const Program& sanitized, const Test& test);

}  // namespace tempter
