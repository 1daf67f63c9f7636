#include "problems/bone/habits.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/scan.h"
#include "judge/sanitizer.h"
#include "oracle/shrinker.h"
#include "oracle/text/printer.h"
#include "problems/bone/trial.h"

namespace tempter {
namespace {

constexpr std::size_t kCasesForInputForms = 60;
constexpr double kSecondsToShrinkANote = 2;

struct InputForm {
  const char* kind;
  std::string_view description;
  std::string_view from;
  std::string_view to;
};

constexpr std::array kInputForms{
    InputForm{kWhitespace, "with CRLF line ends", "\n", "\r\n"},
    InputForm{kWhitespace, "with a blank at the end of each line", "\n", " \n"},
    InputForm{kTerminatorNeeded, "without the closing 0 0 0", kTerminator, ""},
};

std::optional<Note> input_form_note(const Program& program, const Plan& plan,
                                    const InputForm& form) {
  // These cases take it milliseconds, so there is no need to sit out the limit.
  const double seconds = 0.25 * std::max(program.time_limit(), program.language().time_factor);
  const Stage& mixed = plan.stage(StageId::Generated);
  const Stage& sample = plan.stage(StageId::Sample);
  for (const auto& [stage, count] :
       {std::pair(&sample, sample.cases().size()), std::pair(&mixed, kCasesForInputForms)}) {
    std::string input = stage->input(0, count);
    replace_all(input, form.from, form.to);
    const Trial trial = try_input(program, input, stage->answers(0, count), seconds);
    if (trial.verdict == Verdict::AC) continue;
    const bool endless = trial.verdict == Verdict::TLE || trial.verdict == Verdict::OLE;
    return Note{form.kind,
                fmt::format("{}, it {}", form.description,
                            endless ? "does not stop" : describe_trial(program, trial)),
                input};
  }
  return std::nullopt;
}

double seconds_for_sanitized(const Program& sanitized) {
  return 2 * std::max(1.0, sanitized.time_limit());
}

}  // namespace

std::optional<Note> portability_note(const Program& program) {
  const std::vector<std::string>& rescues = program.recipe().rescues;
  if (rescues.empty()) return std::nullopt;
  return Note{kPortability, fmt::format("built from a copy: {}", fmt::join(rescues, "; ")), {}};
}

std::vector<Note> input_form_notes(const Program& program, const Plan& plan) {
  std::vector<Note> notes;
  for (const InputForm& form : kInputForms) {
    if (!notes.empty() && notes.back().kind == form.kind) continue;
    if (const auto note = input_form_note(program, plan, form)) notes.push_back(*note);
  }
  return notes;
}

std::optional<Note> undefined_behaviour_note(const Program& sanitized, const Cases& cases) {
  const std::string input = print_cases(cases);
  const RunResult run = sanitized.run(input, seconds_for_sanitized(sanitized));
  if (!has_sanitizer_report(run)) return std::nullopt;
  return Note{kUndefinedBehaviour, describe_sanitizer_report(sanitized, run), input};
}

std::optional<Note> undefined_behaviour_note(const Program& sanitized, const Plan& plan) {
  // Sanitized code is ten times slower, so it gets a part of each stage.
  constexpr std::array<std::pair<StageId, std::size_t>, 4> kParts{{{StageId::Sample, 2},
                                                                   {StageId::FirstLook, 1000},
                                                                   {StageId::Generated, 5000},
                                                                   {StageId::Probes, 100}}};
  for (const auto& [id, most] : kParts) {
    const Cases& all = plan.stage(id).cases();
    const Cases cases(
        all.begin(),
        all.begin() + std::min<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(most), std::ssize(all)));
    const RunResult run = sanitized.run(print_cases(cases), seconds_for_sanitized(sanitized));
    if (!has_sanitizer_report(run)) {
      // The probes are here for their long walks, on which even a correct search may be slow.
      if (run.succeeded() || id == StageId::Probes) continue;
      return Note{
          kIncomplete,
          fmt::format("undefined behaviour was not ruled out: on the {} the sanitizer build {}",
                      stage_name(id), describe_ending(run)),
          {}};
    }
    double spent = 0;
    const auto still_reports = [&](const Cases& candidate) {
      if (spent > kSecondsToShrinkANote) return false;
      const RunResult again =
          sanitized.run(print_cases(candidate), seconds_for_sanitized(sanitized));
      spent += again.busy_seconds;
      return has_sanitizer_report(again);
    };
    return undefined_behaviour_note(sanitized, shrink(cases, still_reports, 0))
        .value_or(Note{kUndefinedBehaviour, describe_sanitizer_report(sanitized, run),
                       print_cases(cases)});
  }
  return std::nullopt;
}

Note differing_builds_note(const Program& program, const Cases& cases) {
  Note observed{kUndefinedBehaviour,
                "it passes this input at -O2, and fails it when built for coverage",
                print_cases(cases)};
  try {
    return undefined_behaviour_note(*build_sanitized(program), cases).value_or(observed);
  } catch (const CompileError&) {
    return observed;
  }
}

}  // namespace tempter
