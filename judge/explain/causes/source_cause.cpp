#include "judge/explain/causes/source_cause.h"

#include "judge/explain/causes/case_loop.h"
#include "judge/explain/causes/exception.h"
#include "judge/explain/causes/exit_status.h"
#include "judge/explain/causes/last_steps.h"
#include "judge/explain/causes/opened_file.h"
#include "judge/explain/causes/undefined_behaviour.h"
#include "judge/explain/causes/wrong_output.h"

namespace tempter {
namespace {

std::optional<SourceCause> cause_of_exit(const FailingRun& failing, const TracerSource& tracer) {
  std::optional<UncaughtException> thrown = find_exception(failing);
  if (!thrown) return find_exit_status(failing);
  if ((thrown->type == "StackOverflowError" || thrown->type == "RecursionError") &&
      tracer() != nullptr) {
    if (auto cause = find_endless_recursion(failing, *tracer())) return cause;
  }
  return *thrown;
}

/// Those that need no sanitizer.
std::optional<SourceCause> plain_cause(const FailingRun& failing, const TracerSource& tracer) {
  if (auto cause = find_opened_file(failing)) return cause;
  if (auto cause = find_terminator_as_case(failing)) return cause;
  if (failing.result().succeeded()) return find_wrong_output(failing);
  return failing.result().ending == Ending::Exited ? cause_of_exit(failing, tracer) : std::nullopt;
}

/// Undefined behaviour can look like any of these, so they come after it.
std::optional<SourceCause> traced_cause(const FailingRun& failing, const TracerSource& tracer,
                                        const std::optional<SanitizerReport>& report, bool hangs) {
  const bool crashes = failing.result().ending == Ending::Signalled;
  if ((!hangs && !crashes && !lacks_answers(failing)) || tracer() == nullptr) return std::nullopt;
  if (hangs) return find_endless_run(failing, *tracer());
  if (failing.has_full_stack()) return find_endless_recursion(failing, *tracer());
  if (crashes) return find_crash(failing, *tracer(), report);
  return find_unanswered_cases(failing, *tracer());
}

}  // namespace

SourceEvidence find_source_cause(const Program& program, const Outline& outline,
                                 const Problem& problem, const Failure& failure,
                                 const TracerSource& tracer) {
  const FailingRun failing(program, outline, problem, failure);
  if (failing.is_right(failing.result())) return {};
  const bool hangs = hangs_on_tiny_input(failing);
  // A program that is only slow has none of these faults, and every run of it takes a second.
  if (is_stopped_by_limit(failing.result()) && !hangs) return {};
  std::optional<SourceCause> plain = plain_cause(failing, tracer);
  // Damage to memory can put the reading out of step, so that one case looks like two.
  if (plain && !std::holds_alternative<RepeatedAnswer>(*plain)) return {.cause = std::move(plain)};

  const std::optional<SanitizerReport> report = report_on_failing_input(failing);
  std::optional<SourceCause> cause = report ? find_undefined_cause(failing, *report) : std::nullopt;
  if (cause) return {.cause = std::move(cause)};
  cause = plain ? std::move(plain) : traced_cause(failing, tracer, report, hangs);
  const Crash* crash = cause ? std::get_if<Crash>(&*cause) : nullptr;
  const bool is_told = (crash != nullptr && !crash->report.empty()) ||
                       (cause && std::holds_alternative<EndlessRecursion>(*cause));
  return {std::move(cause), is_told ? std::nullopt : report};
}

bool names_the_fault(const SourceCause& cause) {
  return std::holds_alternative<OpenedFile>(cause) ||
         std::holds_alternative<WrongLetterCase>(cause) ||
         std::holds_alternative<StrayText>(cause) || std::holds_alternative<WrongSpacing>(cause) ||
         std::holds_alternative<UnflushedOutput>(cause) ||
         std::holds_alternative<TerminatorAsCase>(cause) ||
         std::holds_alternative<NonZeroExit>(cause) ||
         std::holds_alternative<MissingReturn>(cause) ||
         std::holds_alternative<ArrayTooSmall>(cause);
}

}  // namespace tempter
