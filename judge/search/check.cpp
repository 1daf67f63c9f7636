#include "judge/search/check.h"

#include <algorithm>
#include <cassert>
#include <iterator>

#include "base/log.h"
#include "base/parallel.h"

namespace tempter {
namespace {

constexpr std::size_t kCasesForInputForms = 60;

void add_note(ProgramCheck& check, const std::optional<Note>& note) {
  if (note) check.notes.push_back(*note);
}

struct SecondLook {
  std::vector<Note> notes;
  Account account;
};

/// At a program that seems right.
SecondLook second_look(const Program& program, const Tester& tester, const Plan& plan,
                       const CheckEffort& effort) {
  SecondLook look;
  if (effort.takes_notes && program.language().instrumentable) {
    SanitizerPass pass = run_with_sanitizers(program, plan);
    if (pass.note) look.notes.push_back(std::move(*pass.note));
    // Their outputs are not read.
    pass.entry.compares_answers = false;
    look.account.push_back(std::move(pass.entry));
  }
  if (!effort.takes_notes || effort.is_candidate) return look;
  const LoggedStep step(program.name(), "other forms of the input");
  std::vector<Test> tests{plan.file(0)};
  if (plan.problem().stages().size() > 1) tests.push_back(plan.file(1, 0, kCasesForInputForms));
  std::erase_if(tests, [](const Test& test) { return test.cases.empty(); });
  std::ranges::move(input_form_notes(tester, tests), std::back_inserter(look.notes));
  return look;
}

void try_suspects(const Tester& tester, const SourceHints& hints, SearchResult& search) {
  for (const Input& suspect : hints.suspects) {
    if (search.verdict() == Verdict::WA) return;
    search.keep_if_worse(judge_input(tester, suspect));
  }
}

ProgramCheck check_from_failure(const Program& program, const Tester& tester,
                                const Failure& failure) {
  LoggedStep step(program.name(), "shrink");
  const ShrunkFailure shrunk = shrink_failure(tester, failure);
  const auto& [test, trial] = shrunk.failure;
  assert(trial.verdict != Verdict::AC);
  step.ends_with("{} on {} of {} bytes", name_of(trial.verdict), test.text.size(),
                 failure.test.text.size());
  ProgramCheck check{.verdict = trial.verdict,
                     .cases = failure.test.cases.size(),
                     .failure = shrunk.failure,
                     .original_input = failure.test.text,
                     .shrinking_stopped_early = shrunk.stopped_early};
  if (shrunk.unsteady) {
    check.notes.push_back({*shrunk.unsteady, test});
  } else {
    check.sequence = sequence_kind(tester, shrunk.failure);
  }
  if (trial.verdict == Verdict::TLE) check.seconds = trial.run.cpu_seconds;
  // A sanitizer can usually name the line behind a crash.
  if (trial.verdict == Verdict::RE && trial.run.ending == Ending::Signalled &&
      !trial.overflowed_stack()) {
    add_note(check, sanitizer_note_if_built(program, test));
  }
  return check;
}

void add_hunt(ProgramCheck& check, const Program& program, const HuntResult& hunted,
              double seconds) {
  if (!hunted.differs_between_builds) {
    if (!hunted.failure) check.hunt = {seconds, hunted.no_coverage};
  } else if (!check.has_note(NoteKind::UndefinedBehaviour)) {
    check.notes.push_back(differing_builds_note(program, *hunted.differs_between_builds));
  }
}

}  // namespace

bool ProgramCheck::has_note(NoteKind kind) const {
  return std::ranges::count(notes, kind, &Note::kind) > 0;
}

bool ProgramCheck::is_rejected(bool strict) const {
  return tempter::is_rejected(verdict) ||
         (strict && std::ranges::any_of(notes, &Note::fails_strict));
}

bool ProgramCheck::has_compared_nothing() const {
  const auto has_compared = [](const AccountEntry& entry) {
    return (entry.compares_answers || entry.shortfall == Shortfall::NoReference) && entry.run > 0;
  };
  return cases == 0 || (!account.empty() && std::ranges::none_of(account, has_compared));
}

Note differing_builds_note(const Program& program, const Test& test) {
  return sanitizer_note_if_built(program, test).value_or(Note{BuildsDiffer{}, test});
}

void take_stock(ProgramCheck& check, const SearchResult& search, double time_limit) {
  check.cases = std::max(check.cases, search.cases);
  if (const std::optional<LaunchResult>& timed = search.timing_run) {
    check.seconds = check.seconds.value_or(timed->cpu_seconds);
    check.peak_bytes = timed->peak_bytes;
    if (!search.failure && timed->cpu_seconds > time_limit / 2) {
      check.notes.push_back(
          {SlowOnTimingFile{timed->cpu_seconds, time_limit, search.has_timing_file}, {}});
    }
  }
  if (!has_right_answers(search.verdict()) && !is_time_or_memory(search.verdict())) return;
  check.account = search.account;
  Incomplete incomplete;
  // A user who names no reference has asked for no more, so --strict has nothing to reject.
  std::ranges::copy_if(check.account, std::back_inserter(incomplete.missed),
                       [](const AccountEntry& entry) {
                         return entry.is_missed() && entry.shortfall != Shortfall::NoReference;
                       });
  if (!incomplete.missed.empty()) check.notes.push_back({std::move(incomplete), {}});
}

ProgramCheck check_program(const Program& program, const Plan& plan, const CheckEffort& effort) {
  const Problem& problem = plan.problem();
  const Tester tester(problem, program);
  std::future<SecondLook> look;
  std::shared_future<SourceHints> hints;
  const auto look_closer = [&] {
    if (look.valid()) return;
    look = in_background(effort.jobs, [&] { return second_look(program, tester, plan, effort); });
    hints = in_background(
        effort.jobs, [&] { return effort.read_source ? effort.read_source() : SourceHints(); });
  };
  const auto is_spared = [&](const Stage& stage) {
    if (!program.language().instrumentable || !hints.valid()) return false;
    // A read outside an array may crash in some runs only.
    return hints.get().is_proved && (stage.kind != StageKind::Repeated || !hints.get().has_proviso);
  };
  SearchResult search = effort.searched
                            ? *effort.searched
                            : search_for_failure(tester, plan,
                                                 {effort.jobs, look_closer, effort.is_candidate,
                                                  effort.skips_given, is_spared});
  if (effort.is_candidate ? !search.failure : search.may_hide_worse()) {
    look_closer();
    try_suspects(tester, hints.get(), search);
  }
  std::optional<HuntResult> hunted;
  if (effort.hunt_seconds > 0 && search.may_hide_worse()) {
    hunted = hunt(program, problem,
                  {.seconds = effort.hunt_seconds, .jobs = effort.jobs, .seed = plan.seed()},
                  no_progress);
    search.cases += hunted->cases;
    search.keep_if_worse(hunted->failure);
  }

  ProgramCheck check;
  if (!search.failure) {
    SecondLook seen = look.get();
    check.notes = std::move(seen.notes);
    std::ranges::move(seen.account, std::back_inserter(search.account));
  } else if (effort.is_candidate || search.is_shrunk) {
    check = {.verdict = search.verdict(), .failure = search.failure};
  } else {
    check = check_from_failure(program, tester, *search.failure);
    check.second_failure = search.outranked;
  }
  if (!program.rescues().empty()) {
    check.notes.insert(check.notes.begin(), {BuiltWithRescues{program.rescues()}, {}});
  }
  if (hunted) add_hunt(check, program, *hunted, effort.hunt_seconds);
  if (!effort.searched) std::ranges::move(problem.omissions(), std::back_inserter(search.account));
  take_stock(check, search, program.time_limit());
  return check;
}

}  // namespace tempter
