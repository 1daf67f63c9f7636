#include "problems/bone/conviction.h"

#include <fmt/core.h>

#include "base/encoding.h"
#include "judge/sanitizer.h"
#include "oracle/text/printer.h"
#include "problems/bone/diagnosis.h"
#include "problems/bone/habits.h"
#include "problems/bone/minimise.h"

namespace tempter {
namespace {

constexpr std::size_t kKeptBytes = 2000;

const char* finding_kind(Verdict verdict) {
  if (verdict == Verdict::WA || verdict == Verdict::PE) return kMismatch;
  return verdict == Verdict::TLE || verdict == Verdict::OLE ? kTimeout : kCrash;
}

/// A sanitizer can usually name the line behind a crash.
void explain_crash(const Program& program, const Failure& failure, SubmissionReport& report) {
  if (!program.language().instrumentable || failure.trial.run.ending != Ending::Signalled) return;
  if (overflowed_stack(program, failure.trial.run)) {
    report.explanation.emplace_back(
        "The recursion does not end, as when cells are not marked as visited.");
    return;
  }
  try {
    if (const auto note = undefined_behaviour_note(*build_sanitized(program), failure.cases)) {
      report.notes.push_back(*note);
    }
  } catch (const CompileError&) {
    report.explanation.emplace_back("It does not build with sanitizers, so no line can be named.");
  }
}

}  // namespace

Counterexample counterexample_of(const Failure& failure) {
  const RunResult& run = failure.trial.run;
  return {failure.cases, failure.trial.expected,
          abbreviated(run.output, kKeptBytes / 10 + 5 * failure.cases.size()),
          abbreviated(run.errors, kKeptBytes)};
}

Finding finding_of(const Program& program, const Failure& failure, const Cases& original) {
  Finding finding;
  finding.kind = finding_kind(failure.trial.verdict);
  finding.verdict = name_of(failure.trial.verdict);
  finding.signature = fmt::format("{}:submission:{}:{}", finding.kind, lower_case(finding.verdict),
                                  content_hash(program.name() + program.recipe().source));
  finding.message = printable(program.name() + " " + describe_trial(program, failure.trial));
  finding.target = kSubmissionTarget;
  finding.submission = program.name();
  finding.input = print_cases(failure.cases);
  finding.original = print_cases(original);
  finding.report = abbreviated(failure.trial.run.errors, kKeptBytes);
  return finding;
}

void convict(const Program& program, const Plan& plan, const Failure& failure,
             SubmissionReport& report) {
  const Minimised minimised = minimise_failure(program, failure);
  const Failure& smallest = minimised.failure;
  report.verdict = smallest.trial.verdict;
  report.summary = describe_trial(program, smallest.trial);
  report.counterexample = counterexample_of(smallest);
  report.finding = finding_of(program, smallest, failure.cases);
  report.finding->seed = plan.seed();
  if (minimised.flaky) {
    // What it does on the probes, or on each case alone, would be chance too.
    report.notes.push_back(*minimised.flaky);
  } else {
    Diagnosis diagnosis = diagnose(program, plan, smallest);
    report.diagnosis = diagnosis.fault;
    report.explanation = std::move(diagnosis.sentences);
  }
  if (report.verdict == Verdict::RE) explain_crash(program, smallest, report);
}

}  // namespace tempter
