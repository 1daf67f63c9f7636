#include "cli/report/hints.h"

#include "cli/report/words/note_text.h"

namespace tempter {
namespace {

void withhold_repair(WordedReport& report) {
  report.repair.reset();
  report.can_be_fixed = false;
  if (report.cause && report.cause->tells_repair) report.cause->sentences.clear();
  std::erase_if(report.observations, [](const CauseText& seen) { return seen.tells_repair; });
}

void withhold_cause(WordedReport& report) {
  report.cause.reset();
  report.observations.clear();
  report.diagnosis.clear();
  report.diagnosis_description.clear();
  report.is_slow_on_wrong_parity = false;
  report.cuts_json = "null";
  std::erase_if(report.remarks, [](const Remark& remark) { return remark.is_hint; });
  if (std::optional<WordedFailure>& failure = report.failure) {
    failure->errors.clear();
    failure->drawing = failure->drawing_without_errors;
  }
  for (WordedNote& note : report.notes) {
    // A sanitizer's report has no line in a project, but still names the fault.
    if (note.line == 0 && note.kind != name_of(NoteKind::UndefinedBehaviour)) continue;
    note.line = 0;
    note.source_line.clear();
    note.message = "it shows signs of undefined behaviour on this input";
  }
}

}  // namespace

void limit_hints(WordedReport& report, Hints hints) {
  if (hints != Hints::Fix) withhold_repair(report);
  if (hints == Hints::Maze) withhold_cause(report);
}

}  // namespace tempter
