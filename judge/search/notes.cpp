#include "judge/search/notes.h"

#include <algorithm>
#include <cassert>

#include "base/encoding.h"
#include "base/log.h"
#include "base/overloaded.h"
#include "base/scan.h"

namespace tempter {
namespace {

constexpr double kSecondsToShrinkANote = 2;
constexpr std::size_t kKeptMessageBytes = 200;
/// These cases take a program milliseconds, so there is no need to sit out its whole limit.
constexpr double kShareOfLimitForAForm = 0.05;
constexpr double kShareOfLimitForASlowStart = 0.25;
/// Sanitized code is several times slower.
constexpr double kLimitsForASanitizedRun = 2;

Test in_form(Test test, const InputForm& form) {
  replace_all(test.text, form.from, form.to);
  return test;
}

double moment_for_a_form(const Tester& tester) {
  return tester.ample_seconds() *
         (tester.allowance().starts_slowly ? kShareOfLimitForASlowStart : kShareOfLimitForAForm);
}

std::optional<Note> input_form_note(const Tester& tester, const Test& clean,
                                    const InputForm& form) {
  Test test = in_form(clean, form);
  const double moment = moment_for_a_form(tester);
  Trial trial = tester.run(test, moment);
  if (trial.verdict == Verdict::AC) return std::nullopt;
  // The form is to blame only for what the clean input does not show, such as a slow start.
  const Trial control = tester.run(clean, tester.ample_seconds());
  if (control.verdict != Verdict::AC) return std::nullopt;
  if (trial.verdict == Verdict::TLE && 2 * control.run.busy_seconds > moment) {
    trial = tester.run(test, moment + 2 * control.run.busy_seconds);
    if (trial.verdict == Verdict::AC) return std::nullopt;
  }
  trial.run.output.clear();  // it may be a flood, and the comparison has what matters
  return Note{BrokenByInputForm{form.kind, std::move(trial)}, std::move(test)};
}

RunResult run_sanitized(const Program& sanitized, const Test& test) {
  return sanitized.run(test.text, kLimitsForASanitizedRun * std::max(1.0, sanitized.time_limit()),
                       test.expected.size());
}

Note shrunk_sanitizer_note(const Program& sanitized, const Problem& problem, const Note& first,
                           const Input& cases) {
  double spent = 0;
  const auto still_reports = [&](const Input& fewer) {
    if (spent > kSecondsToShrinkANote) return false;
    const RunResult again = run_sanitized(sanitized, {fewer, problem.text_of(fewer), ""});
    spent += again.busy_seconds;
    return has_sanitizer_report(again);
  };
  const Input smallest = shrink_input(problem, cases, still_reports, false);
  return sanitizer_note(sanitized, problem.test_of(smallest)).value_or(first);
}

SanitizerPass sanitize_stages(const Program& sanitized, const Plan& plan) {
  const std::span<const Stage> stages = plan.problem().stages();
  SanitizerPass pass;
  for (std::size_t index = 0; index < stages.size(); ++index) {
    if (stages[index].sanitized_cases == 0) continue;
    const std::size_t total = std::min(stages[index].sanitized_cases, plan.size(index));
    pass.entry.planned += total;
    for (std::size_t done = 0; done < total && pass.entry.shortfall == Shortfall::None;) {
      const Test test = plan.file(index, done, total - done);
      done += test.cases.size();
      const RunResult run = run_sanitized(sanitized, test);
      if (const auto report = sanitizer_report(sanitized, run)) {
        pass.note = shrunk_sanitizer_note(sanitized, plan.problem(), {*report, test}, test.cases);
        return pass;
      }
      // On the other kinds, even a correct search may be slow.
      if (run.succeeded() || stages[index].kind != StageKind::Quick) {
        pass.entry.run += test.cases.size();
      } else if (run.ending == Ending::CpuLimit) {
        pass.entry.shortfall = Shortfall::ProgramTooSlow;
      } else {
        pass.entry.shortfall = Shortfall::ToolFailed;
        pass.entry.detail = "the sanitizer build failed on the " + stages[index].name;
      }
    }
  }
  return pass;
}

NoteKind kind_of(InputFormKind form) {
  return form == InputFormKind::NoTerminator ? NoteKind::Terminator : NoteKind::Whitespace;
}

}  // namespace

NoteKind Note::kind() const {
  return std::visit(Overloaded{[](const SanitizerReport&) { return NoteKind::UndefinedBehaviour; },
                               [](const BuildsDiffer&) { return NoteKind::UndefinedBehaviour; },
                               [](const BrokenByInputForm& broken) { return kind_of(broken.form); },
                               [](const BuiltWithRescues&) { return NoteKind::Portability; },
                               [](const UnsteadyRuns&) { return NoteKind::Flaky; },
                               [](const SlowOnTimingFile&) { return NoteKind::Slow; },
                               [](const Incomplete&) { return NoteKind::Incomplete; }},
                    fact);
}

bool Note::fails_strict() const {
  return kind() == NoteKind::UndefinedBehaviour || kind() == NoteKind::Whitespace ||
         kind() == NoteKind::Incomplete;
}

std::vector<Note> input_form_notes(const Tester& tester, const std::vector<Test>& tests) {
  std::vector<Note> notes;
  for (const InputForm& form : tester.problem().input_forms()) {
    for (const Test& test : tests) {
      if (std::ranges::count(notes, kind_of(form.kind), &Note::kind) > 0) break;
      if (tester.screen(in_form(test, form), moment_for_a_form(tester)).has_passed()) continue;
      if (auto note = input_form_note(tester, test, form)) notes.push_back(std::move(*note));
    }
  }
  return notes;
}

std::optional<Note> sanitizer_note(const Program& sanitized, const Test& test) {
  const auto report = sanitizer_report(sanitized, run_sanitized(sanitized, test));
  return report ? std::optional(Note{*report, test}) : std::nullopt;
}

std::optional<Note> sanitizer_note_if_built(const Program& program, const Test& test) {
  if (!program.language().instrumentable) return std::nullopt;
  try {
    return sanitizer_note(program.sanitized(), test);
  } catch (const CompileError&) {
    return std::nullopt;
  }
}

AccountEntry unbuilt_sanitizers(const CompileError& error) {
  return {.part = kSanitizedCases,
          .shortfall = Shortfall::ToolFailed,
          .detail = "the sanitizer build failed: " + abbreviated(error.what(), kKeptMessageBytes)};
}

SanitizerPass run_with_sanitizers(const Program& program, const Plan& plan) {
  assert(program.language().instrumentable);
  LoggedStep step(program.name(), kSanitizedCases);
  try {
    SanitizerPass pass = sanitize_stages(program.sanitized(), plan);
    step.ends_with("{} after {} of {}", pass.note ? "a report" : "quiet", pass.entry.run,
                   pass.entry.planned);
    return pass;
  } catch (const CompileError& error) {
    step.ends_with("no build");
    return {.entry = unbuilt_sanitizers(error)};
  }
}

}  // namespace tempter
