#include "judge/tasks/load.h"

#include <algorithm>
#include <cstdlib>

#include "base/parallel.h"

namespace tempter {
namespace {

/// A check with a job for each core makes a load of about 1 for each.
constexpr double kBusyLoadForACore = 1.5;
/// Shared caches and cores stretch CPU time, but seldom to twice its length.
constexpr double kMostStretchOfCpuTime = 2;
/// A problem of the user's own stops making inputs by the wall clock, but never this early.
constexpr double kSecondsOfUnhurriedInputs = 15;

/// The sanitizer build asks much of the machine, and a run that is only sometimes too slow is on
/// the edge.
bool shows_trouble(const Note& note) {
  if (const auto* runs = std::get_if<UnsteadyRuns>(&note.fact)) {
    return runs->failures.contains(Verdict::TLE) || runs->failures.contains(Verdict::MLE);
  }
  const auto* incomplete = std::get_if<Incomplete>(&note.fact);
  return incomplete != nullptr &&
         std::ranges::count(incomplete->missed, kSanitizedCases, &AccountEntry::part) > 0;
}

/// Whether some part of the check was ended by a time, and not by a count.
bool was_bounded_by_time(const SubmissionReport& report, const Circumstances& circumstances) {
  const ProgramCheck& check = report.check;
  if (check.hunt || report.explanation.was_cut_short) return true;
  if (report.own_problem && circumstances.class_seconds > kSecondsOfUnhurriedInputs) return true;
  if (check.verdict == Verdict::TLE) return false;
  return check.shrinking_stopped_early || check.has_note(NoteKind::Incomplete) ||
         check.has_note(NoteKind::Slow);
}

}  // namespace

bool is_machine_busy() {
  double load = 0;
  return getloadavg(&load, 1) != 1 || load > kBusyLoadForACore * available_cores();
}

bool is_far_too_slow(const Tester& tester, const Failure& failure) {
  if (failure.trial.run.ending == Ending::WallLimit) return false;
  const double seconds = kMostStretchOfCpuTime * tester.allowance().time_limit;
  return tester.run(failure.test, seconds).run.ending == Ending::CpuLimit;
}

bool may_depend_on_load(const SubmissionReport& report, const Circumstances& circumstances) {
  const ProgramCheck& check = report.check;
  if (check.verdict == Verdict::JE) return true;
  if (check.verdict == Verdict::TLE && !circumstances.is_far_too_slow) return true;
  if (std::ranges::any_of(check.notes, shows_trouble)) return true;
  // If the search for a repair had time left, it was trouble that cut the explanation short.
  if (report.explanation.was_cut_short && circumstances.explaining_seconds < kShortSearch.seconds)
    return true;
  return circumstances.was_busy && was_bounded_by_time(report, circumstances);
}

}  // namespace tempter
