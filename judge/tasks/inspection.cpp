#include "judge/tasks/inspection.h"

#include "base/errors.h"
#include "base/parallel.h"
#include "judge/explain/causes/source_cause.h"
#include "judge/explain/outline/parse.h"

namespace tempter {
namespace {

/// One source of evidence that fails costs only its own evidence.
template <class Step>
void as_far_as_it_goes(Explanation& explanation, Step step) {
  try {
    step();
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception&) {
    explanation.was_cut_short = true;
  }
}

}  // namespace

const Outline* Inspection::outline() {
  std::call_once(parsed_, [&] { outline_ = outline_of(program_); });
  return outline_ ? &*outline_ : nullptr;
}

const Tracer* Inspection::tracer() {
  std::call_once(traced_, [&] {
    if (outline() != nullptr) tracer_ = Tracer::build(program_, *outline());
  });
  return tracer_.get();
}

void Inspection::add_source_cause(SubmissionReport& report, const Failure& failure) {
  const SourceEvidence evidence =
      find_source_cause(program_, *outline(), problem_, failure, [&] { return tracer(); });
  report.explanation.source_cause = evidence.cause;
  if (evidence.note && !report.check.has_note(NoteKind::UndefinedBehaviour)) {
    report.check.notes.push_back({*evidence.note, failure.test});
  }
}

RepairResult Inspection::repair(const SubmissionReport& report, RepairOptions options) {
  if (outline() == nullptr || !report.check.failure) return {};
  options.problem_edits = [this](const Outline& edited) { return problem_edits(edited); };
  options.read_source = [this](const Program& patched) { return hints_in(patched); };
  options.suspect_lines = suspect_lines(report.explanation);
  return find_repair(program_, *outline(), problem_, *report.check.failure, options);
}

void Inspection::find_causes(SubmissionReport& report, int jobs) {
  Explanation& explanation = report.explanation;
  const std::optional<Failure>& failure = report.check.failure;
  if (!failure) {
    as_far_as_it_goes(explanation, [&] { add_evidence(report); });
    return;
  }
  if (!has_parser(program_)) return;
  explanation.reading = Explanation::Reading::Unreadable;
  as_far_as_it_goes(explanation, [&] {
    if (outline() != nullptr) explanation.reading = Explanation::Reading::Read;
  });
  if (explanation.reading != Explanation::Reading::Read) return;

  for (const SourceFile::Line& line : program_.original().lines()) {
    explanation.source_lines.push_back(line.text);
  }
  [[maybe_unused]] const auto building_tracer = in_background(jobs, [&] { tracer(); });
  as_far_as_it_goes(explanation, [&] { add_source_cause(report, *failure); });
  as_far_as_it_goes(explanation, [&] { add_evidence(report); });
}

void Inspection::explain(SubmissionReport& report, std::uint64_t seed, int jobs) {
  find_causes(report, jobs);
  if (report.explanation.reading != Explanation::Reading::Read) return;
  if (is_beyond_repair(report.explanation)) return;
  as_far_as_it_goes(report.explanation, [&] {
    RepairResult search = repair(report, {.seed = seed, .jobs = jobs});
    report.explanation.repair = std::move(search.repair);
    report.explanation.withheld_repair = std::move(search.withheld);
    if (search.ran_out_of_time) report.explanation.was_cut_short = true;
  });
}

}  // namespace tempter
