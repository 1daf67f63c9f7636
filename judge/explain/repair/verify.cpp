#include "judge/explain/repair/verify.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "base/sorting.h"
#include "judge/explain/repair/patch.h"
#include "judge/search/check.h"

namespace tempter {
namespace {

using VerifiedAs = Verification::Outcome;

/// Keeps the seeds of verification apart from those that the check and the search draw from.
constexpr std::uint64_t kVerificationStream = 1000;

Verification rejection(const Tester& tester, Failure failure) {
  if (failure.trial.verdict == Verdict::TLE) return {VerifiedAs::TooSlow, std::move(failure.test)};
  // The search shrinks a test in its own quick runs. Here it is enough to cut it short.
  const std::vector<std::size_t>& wrong = failure.trial.comparison.wrong_cases;
  if (failure.trial.verdict == Verdict::WA && !wrong.empty()) {
    Test alone = tester.problem().test_of({failure.test.cases.at(wrong[0])});
    if (tester.run(alone, tester.ample_seconds()).verdict != Verdict::AC) {
      return {VerifiedAs::Failed, std::move(alone)};
    }
  }
  return {VerifiedAs::Failed, shrink_failure(tester, std::move(failure)).failure.test};
}

/// A right program may have no time for the costliest cases, or for the sanitizers on all but the
/// sample, and the report then says so. One that has none for the quick ones has not been checked.
bool can_be_missed(const AccountEntry& entry, std::span<const Stage> stages) {
  if (entry.part == kSanitizedCases) {
    return entry.shortfall == Shortfall::ProgramTooSlow && entry.run > stages[0].sanitized_cases;
  }
  const auto stage = std::ranges::find(stages, entry.part, &Stage::name);
  return entry.shortfall != Shortfall::ProgramTooSlow || stage == stages.end() ||
         stage->kind == StageKind::Costly || stage->kind == StageKind::Shortcuts;
}

}  // namespace

Verifier::Verifier(const Program& program, const Outline& outline, const std::vector<Edit>& edits,
                   const Problem& problem, const Failure& failure, const RepairOptions& options)
    : program_(program),
      outline_(outline),
      edits_(edits),
      problem_(problem),
      options_(options),
      style_(style_of(outline)),
      failed_{failure.test} {}

std::unique_ptr<Plan> Verifier::unseen_plan() {
  return std::make_unique<Plan>(problem_,
                                Random(options_.seed, kVerificationStream + seeds_used_++).next());
}

std::optional<Verification> Verifier::earlier_failure(const Tester& tester) const {
  for (const Test& test : std::views::reverse(failed_)) {
    const Verdict verdict = tester.run(test, tester.ample_seconds()).verdict;
    // The check sets no limit on most long files, and so it is left to decide.
    const bool is_only_long =
        verdict == Verdict::TLE && test.cases.size() > 1 && !is_timing_file(problem_, test.cases);
    if (verdict == Verdict::AC || is_only_long) continue;
    return Verification{verdict == Verdict::TLE ? VerifiedAs::TooSlow : VerifiedAs::Failed, test};
  }
  return std::nullopt;
}

Verification Verifier::verify(const EditSet& chosen) {
  const Patched text = patched(outline_, style_, edits_, chosen);
  std::optional<Patch> patch = patch_for(program_, text.source);
  if (!patch) return {};
  std::unique_ptr<Program> built;
  try {
    built =
        Program::from_bytes(patch->code, program_.name(), program_.language(), program_.options());
  } catch (const CompileError&) {
    return {};
  }
  const Tester tester(problem_, *built);
  if (std::optional<Verification> again = earlier_failure(tester)) return std::move(*again);

  making_plan_ = {};
  const std::unique_ptr<Plan> plan = std::exchange(plan_, unseen_plan());
  SourceHints hints;
  const auto read_source = [&] {
    if (options_.read_source) hints = options_.read_source(*built);
    return hints;
  };
  const ProgramCheck check = check_program(
      *built, *plan, {.jobs = options_.jobs, .read_source = read_source, .is_candidate = true});
  if (check.failure) {
    Verification rejected = rejection(tester, *check.failure);
    if (rejected.test) failed_.push_back(*rejected.test);
    return rejected;
  }
  if (check.has_compared_nothing()) return {};
  std::uint64_t skipped = 0;
  for (const AccountEntry& entry : check.account | std::views::filter(&AccountEntry::is_missed)) {
    if (can_be_missed(entry, problem_.stages())) {
      if (entry.shortfall == Shortfall::ProgramTooSlow) skipped += entry.planned - entry.run;
    } else if (entry.part == kSanitizedCases) {
      return {};
    } else {
      return {VerifiedAs::TooSlow, failed_.back()};
    }
  }

  std::optional<SanitizerReport> remaining;
  for (const Note& note : check.notes) {
    const auto* report = std::get_if<SanitizerReport>(&note.fact);
    if (report == nullptr || !note.test) continue;
    remaining = *report;
    remaining->line = report->line < std::ssize(text.original_lines)
                          ? text.original_lines[static_cast<std::size_t>(report->line)]
                          : 0;
    if (!was_there_before(chosen, remaining->line, *note.test)) {
      if (!withheld_) withheld_ = Repair{.edits = described(chosen), .remaining_report = remaining};
      return {VerifiedAs::AddsUndefinedBehaviour, note.test};
    }
  }
  const bool has_only_given_tests = std::ranges::all_of(
      problem_.stages(), [](const Stage& stage) { return stage.kind == StageKind::Given; });
  repair_ = Repair{described(chosen),    std::move(*patch),    check.cases,    skipped,
                   std::move(remaining), has_only_given_tests, hints.is_proved};
  return {VerifiedAs::Passed};
}

/// The original has a report on the same line. Or it gives no answer at all, and the edits only
/// delete what stopped it, so that all that runs now is the author's.
bool Verifier::was_there_before(const EditSet& chosen, int line, const Test& test) {
  const Plan plan(problem_, options_.seed);
  for (const Test& other :
       {test, plan.file(0), plan.file(std::min<std::size_t>(1, problem_.stages().size() - 1))}) {
    const std::optional<Note> note = sanitizer_note_if_built(program_, other);
    const auto* report = note ? std::get_if<SanitizerReport>(&note->fact) : nullptr;
    if (report != nullptr && line > 0 && report->line == line) return true;
  }
  const Tester original(problem_, program_);
  return std::ranges::all_of(
             chosen, [&](std::size_t edit) { return edits_[edit].kind == EditKind::Delete; }) &&
         original.run(test, original.ample_seconds()).comparison.answers == 0;
}

std::vector<MadeEdit> Verifier::described(const EditSet& chosen) const {
  std::vector<MadeEdit> made;
  for (const std::size_t index : chosen) {
    const Edit& edit = edits_[index];
    const Change& first = edit.changes.front();
    made.push_back({edit.kind, edit.pattern, edit.before, edit.after, line_of(outline_, first),
                    first.action, line_of(outline_, edit.changes.back()),
                    edit.changes.back().action == Action::InsertAfter});
    made.back().source = edit.source;
    std::set<int> lines;
    for (const Change& change : edit.changes) {
      if (change.action == first.action && edit.kind != EditKind::Template) {
        lines.insert(line_of(outline_, change));
      }
    }
    lines.erase(made.back().line);
    made.back().more_lines.assign(lines.begin(), lines.end());
  }
  sort_stably(made, &MadeEdit::line);
  return made;
}

}  // namespace tempter
