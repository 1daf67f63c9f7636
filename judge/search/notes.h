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

/// The parts of the account that the check missed.
struct Incomplete {
  Account missed;
};

struct Note {
  std::variant<SanitizerReport, BuildsDiffer, BrokenByInputForm, BuiltWithRescues, UnsteadyRuns,
               SlowOnTimingFile, Incomplete>
      fact;
  /// The input that shows it, as the program read it.
  std::optional<Test> test;

  NoteKind kind() const;
  bool fails_strict() const;
};

/// For a program with right answers: the forms of `tests` that break it, one of each kind of note.
std::vector<Note> input_form_notes(const Tester& tester, const std::vector<Test>& tests);

struct SanitizerPass {
  /// What the sanitizers reported, on a shrunk input.
  std::optional<Note> note;
  AccountEntry entry{kSanitizedCases};
};

/// Runs the sanitized build on a part of the plan. The program's language must have sanitizers.
SanitizerPass run_with_sanitizers(const Program& program, const Plan& plan);

AccountEntry unbuilt_sanitizers(const CompileError& error);

/// What `sanitized` reports on `test`, as it is.
std::optional<Note> sanitizer_note(const Program& sanitized, const Test& test);

/// The same for the sanitizer build of `program`, if it can have one.
std::optional<Note> sanitizer_note_if_built(const Program& program, const Test& test);

}  // namespace tempter
