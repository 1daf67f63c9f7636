// Runs a program through the plan, and keeps the failure whose verdict comes first.
#pragma once

#include "judge/search/plan.h"
#include "judge/search/tester.h"

namespace tempter {

struct SearchResult {
  std::optional<Failure> failure;
  /// A crash or a flood of output on a single case, which a wrong answer then outranked.
  std::optional<Failure> outranked;
  /// The cases that it answered.
  std::uint64_t cases = 0;
  std::optional<LaunchResult> timing_run;
  /// False if `timing_run` is the slowest of the runs that passed.
  bool has_timing_file = true;
  /// Of the stages that it came to.
  Account account;
  /// `failure` is to be reported as it is.
  bool is_shrunk = false;

  Verdict verdict() const { return failure ? failure->trial.verdict : Verdict::AC; }
  /// Whether more inputs are worth trying.
  bool may_hide_worse() const { return !outranks(verdict(), Verdict::TLE); }
  void keep_if_worse(std::optional<Failure> other) {
    if (other && outranks(other->trial.verdict, verdict())) failure = std::move(other);
  }
};

/// What a reading of the source adds to the search. Only a proof takes anything from it.
struct SourceHints {
  /// Inputs on which the program may well fail. They are tried if the stages find nothing.
  std::vector<Input> suspects;
  /// Whether every answer is proved right, and whether that rests on a read outside an array.
  bool is_proved = false;
  bool has_proviso = false;
};

struct SearchOptions {
  /// The result does not depend on it.
  int jobs = 1;
  /// Called once the program has passed the first stages, which most wrong ones do not.
  std::function<void()> on_promising;
  /// For a candidate, where any trouble will do and a verdict is not needed: the first failure ends
  /// the search, and TLE takes one run of the timing file or of a file of quick cases.
  bool gives_up_early = false;
  /// The program is known to pass the problem's own tests.
  bool skips_given = false;
  /// Asked before each extra stage, after `on_promising`, and perhaps on another thread.
  std::function<bool(const Stage&)> is_spared_by_proof;
};

SearchResult search_for_failure(const Tester& tester, const Plan& plan,
                                const SearchOptions& options = {});

/// Judges one given input by the same rules. The verdict is AC if it passes, and the test may be a
/// part of the input if that part fails.
Failure judge_input(const Tester& tester, const Input& cases);

}  // namespace tempter
