#include "judge/tasks/replay_submission.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/errors.h"

namespace tempter {
namespace {

/// A stored crash may be one that comes and goes, so one clean run does not clear it.
constexpr int kRunsToClearACrash = 100;
constexpr double kSecondsToClearACrash = 2;

/// The verdict that was stored with the entry, if it is a finding about a submission.
std::string_view stored_verdict(const ReplayEntry& entry) {
  if (!entry.stored || entry.stored->target != kSubmissionTarget) return "";
  return entry.stored->verdict;
}

/// Only --strict stores a finding about a program that is AC.
bool was_stored_by_strict(const ReplayEntry& entry) {
  return stored_verdict(entry) == name_of(Verdict::AC);
}

Failure run_until_it_fails(const Tester& tester, const ReplayEntry& entry, const Input& cases) {
  const bool failed_before = !stored_verdict(entry).empty() && !was_stored_by_strict(entry);
  Failure outcome = judge_input(tester, cases);
  double spent = 0;
  for (int run = 1; failed_before && outcome.trial.verdict == Verdict::AC &&
                    run < kRunsToClearACrash && spent < kSecondsToClearACrash;
       ++run) {
    outcome = judge_input(tester, cases);
    spent += outcome.trial.run.busy_seconds;
  }
  return outcome;
}

std::optional<Note> sanitizer_note_on(const Program& program, const Test& test) {
  if (!program.language().instrumentable) return std::nullopt;
  try {
    return sanitizer_note(program.sanitized(), test);
  } catch (const CompileError& error) {
    return Note{Incomplete{{unbuilt_sanitizers(error)}}, {}};
  }
}

}  // namespace

std::vector<SubmissionReplay> replay_submission(const Program& program, const Problem& problem,
                                                std::vector<ReplayEntry> entries, bool strict) {
  const Tester tester(problem, program);
  std::vector<SubmissionReplay> replays;
  for (ReplayEntry& unread : entries) {
    SubmissionReplay& replay = replays.emplace_back(SubmissionReplay{std::move(unread)});
    const ReplayEntry& entry = replay.entry;
    if (!entry.error.empty() || entry.target == kParserTarget) continue;
    const Input cases = problem.cases_in(entry.input, entry.path.string());
    const Failure outcome = run_until_it_fails(tester, entry, cases);
    replay.is_strict = strict || was_stored_by_strict(entry);
    replay.is_legal = std::ranges::all_of(outcome.test.cases,
                                          [&](const Case& one) { return problem.is_legal(one); });

    ProgramCheck check{.verdict = outcome.trial.verdict,
                       .cases = cases.size(),
                       .failure = outcome,
                       .original_input = problem.text_of(cases)};
    if (is_timing_file(problem, cases)) check.sequence = SequenceKind::TimingFile;
    if (replay.is_strict && check.verdict == Verdict::AC) {
      check.notes = input_form_notes(tester, {outcome.test});
    }
    if (!is_time_or_memory(check.verdict) && !outcome.trial.overflowed_stack()) {
      if (const auto note = sanitizer_note_on(program, outcome.test)) check.notes.push_back(*note);
    }
    inspect(problem, program)
        ->illustrate(replay.report.emplace(report_on(program, std::move(check))));
  }
  return replays;
}

SubmissionReport shrink_for_submission(const Program& program, const Problem& problem,
                                       const ReplayEntry& entry) {
  if (!entry.error.empty()) throw InputError("{}", entry.error);
  const Tester tester(problem, program);
  const Failure failure =
      run_until_it_fails(tester, entry, problem.cases_in(entry.input, entry.path.string()));
  if (failure.trial.verdict == Verdict::AC) {
    throw InputError("{}: {} does not fail on it, so there is nothing to shrink",
                     entry.path.string(), printable(program.name()));
  }
  const ShrunkFailure shrunk = shrink_failure(tester, failure);
  return report_on(program, {.verdict = shrunk.failure.trial.verdict,
                             .failure = shrunk.failure,
                             .original_input = failure.test.text,
                             .shrinking_stopped_early = shrunk.stopped_early});
}

}  // namespace tempter
