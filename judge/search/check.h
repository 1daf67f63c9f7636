// The whole check of one program that is already built: search, hunt, shrink, and notes.
#pragma once

#include "judge/search/hunt/hunt.h"
#include "judge/search/notes.h"
#include "judge/search/sequence.h"

namespace tempter {

struct FruitlessHunt {
  double seconds = 0;
  std::optional<NoCoverage> no_coverage;
};

struct ProgramCheck {
  Verdict verdict = Verdict::AC;
  /// Cases that it answered, or failed on.
  std::uint64_t cases = 0;
  /// Empty after a wrong answer or a crash, as what was left out could then change nothing.
  Account account;

  /// Shrunk, and the input that it was shrunk from.
  std::optional<Failure> failure;
  std::string original_input;
  bool shrinking_stopped_early = false;
  std::optional<SequenceKind> sequence;
  /// A crash on another case, which the wrong answer outranks.
  std::optional<Failure> second_failure;

  std::optional<FruitlessHunt> hunt;
  std::vector<Note> notes;

  /// On the timing file, if it came to that. For a TLE, of the run that was stopped.
  std::optional<double> seconds;
  std::optional<std::uint64_t> peak_bytes;

  bool has_compared_nothing() const;
  bool has_note(NoteKind kind) const;
  /// With `strict`, also for undefined behaviour, fragile reading or an incomplete search.
  bool is_rejected(bool strict) const;
  bool is_rejected_only_by(bool strict) const { return is_rejected(strict) && !is_rejected(false); }
};

struct CheckEffort {
  int jobs = 1;
  /// If the program passes, a hunt of this long is added.
  double hunt_seconds = 0;
  /// False where only the verdict and the failure are wanted.
  bool takes_notes = true;
  /// Called at most once, and perhaps on another thread. May be empty.
  std::function<SourceHints()> read_source;
  /// For a repair that is to be checked. The first trouble ends the search, as in SearchOptions,
  /// and is not shrunk. The only notes are those of the sanitizers.
  bool is_candidate = false;
  /// What a search of the caller's own has found, such as a sweep. It stands in for the stages.
  std::optional<SearchResult> searched;
  /// As in SearchOptions.
  bool skips_given = false;
};

ProgramCheck check_program(const Program& program, const Plan& plan, const CheckEffort& effort);

/// Enters the account and the times of `search`, and the notes `slow` and `incomplete`.
void take_stock(ProgramCheck& check, const SearchResult& search, double time_limit);

/// For a test that the program passes as it is judged, and fails when it is built for coverage.
Note differing_builds_note(const Program& program, const Test& test);

}  // namespace tempter
