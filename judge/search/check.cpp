#include "judge/search/check.h"

#include <algorithm>

#include "base/parallel.h"

namespace tempter {
namespace {

constexpr std::size_t kCasesForInputForms = 60;

std::optional<Note> sanitizer_note_if_built(const Program& program, const Test& test) {
  if (!program.language().instrumentable) return std::nullopt;
  try {
    return sanitizer_note(*build_sanitized(program), test);
  } catch (const CompileError&) {
    return std::nullopt;
  }
}

void add_note(ProgramCheck& check, const std::optional<Note>& note) {
  if (note) check.notes.push_back(*note);
}

std::vector<Note> notes_on_a_right_program(const Program& program, const Tester& tester,
                                           const Plan& plan) {
  std::vector<Test> tests{plan.file(0)};
  if (plan.problem().stages().size() > 1) tests.push_back(plan.file(1, 0, kCasesForInputForms));
  std::erase_if(tests, [](const Test& test) { return test.cases.empty(); });
  std::vector<Note> notes;
  if (auto note = undefined_behaviour_note(program, plan)) notes.push_back(std::move(*note));
  for (Note& note : input_form_notes(tester, tests)) notes.push_back(std::move(note));
  return notes;
}

}  // namespace

bool ProgramCheck::has_note(NoteKind kind) const {
  return std::ranges::count(notes, kind, &Note::kind) > 0;
}

bool ProgramCheck::is_rejected(bool strict) const {
  return tempter::is_rejected(verdict) ||
         (strict && std::ranges::any_of(notes, &Note::fails_strict));
}

std::optional<Note> portability_note(const Program& program) {
  if (program.rescues().empty()) return std::nullopt;
  return Note{BuiltWithRescues{program.rescues()}, {}};
}

Note differing_builds_note(const Program& program, const Test& test) {
  return sanitizer_note_if_built(program, test).value_or(Note{BuildsDiffer{}, test});
}

std::vector<Note> search_notes(const SearchResult& search, double time_limit) {
  std::vector<Note> notes;
  if (!search.failure && search.timing_run && search.timing_run->cpu_seconds > time_limit / 2) {
    notes.push_back(
        {SlowOnTimingFile{search.timing_run->cpu_seconds, time_limit, search.has_timing_file}, {}});
  }
  // After a wrong answer or a crash, the cases that were left out could change nothing.
  if (!search.not_run.empty() &&
      (has_right_answers(search.verdict()) || is_time_or_memory(search.verdict()))) {
    notes.push_back({SearchCutShort{search.not_run}, {}});
  }
  return notes;
}

ProgramCheck check_from_failure(const Program& program, const Problem& problem,
                                const Failure& failure) {
  const Tester tester(problem, program);
  const ShrunkFailure shrunk = shrink_failure(tester, failure);
  const auto& [test, trial] = shrunk.failure;
  ProgramCheck check{.verdict = trial.verdict,
                     .cases = failure.test.cases.size(),
                     .failure = shrunk.failure,
                     .original_input = failure.test.text,
                     .shrinking_stopped_early = shrunk.stopped_early};
  add_note(check, portability_note(program));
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

ProgramCheck check_program(const Program& program, const Plan& plan, const CheckEffort& effort) {
  const Problem& problem = plan.problem();
  const Tester tester(problem, program);
  const auto take_notes = [&] { return notes_on_a_right_program(program, tester, plan); };
  std::future<std::vector<Note>> notes;
  const auto on_promising = [&] {
    if (effort.takes_notes) notes = in_background(effort.jobs, take_notes);
  };
  SearchResult search =
      search_for_failure(tester, plan, {effort.jobs, on_promising, effort.read_source});
  std::optional<HuntResult> hunted;
  if (effort.hunt_seconds > 0 && search.may_hide_worse()) {
    hunted = hunt(program, problem,
                  {.seconds = effort.hunt_seconds, .jobs = effort.jobs, .seed = plan.seed()},
                  no_progress);
    search.cases += hunted->cases;
    search.keep_if_worse(hunted->failure);
  }

  ProgramCheck check;
  if (search.failure) {
    check = check_from_failure(program, problem, *search.failure);
    check.second_failure = search.outranked;
  } else if (effort.takes_notes) {
    add_note(check, portability_note(program));
    for (Note& note : notes.valid() ? notes.get() : take_notes()) {
      check.notes.push_back(std::move(note));
    }
  }
  if (hunted && hunted->differs_between_builds) {
    if (!check.has_note(NoteKind::UndefinedBehaviour)) {
      check.notes.push_back(differing_builds_note(program, *hunted->differs_between_builds));
    }
  } else if (hunted && !hunted->failure) {
    check.hunt = {effort.hunt_seconds, hunted->no_coverage};
  }
  check.cases = std::max(check.cases, search.cases);
  if (search.timing_run) {
    check.seconds = check.seconds.value_or(search.timing_run->cpu_seconds);
    check.peak_bytes = search.timing_run->peak_bytes;
  }
  for (Note& note : search_notes(search, program.time_limit())) check.notes.push_back(note);
  return check;
}

}  // namespace tempter
