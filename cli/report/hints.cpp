#include "cli/report/hints.h"

#include "cli/report/words/note_text.h"

namespace tempter {
namespace {

void withhold_repair(WordedReport& report) {
  report.repair.reset();
  report.partial_repair.reset();
  report.remaining_failure.reset();
  if (report.cause) report.cause->is_mended = false;
  for (CauseText& fault : report.further_causes) fault.is_mended = false;
  report.can_be_fixed = false;
}

void withhold_cause(WordedReport& report) {
  report.cause.reset();
  report.observations.clear();
  report.further_causes.clear();
  report.diagnosis.clear();
  report.diagnosis_description.clear();
  report.is_slow_on_wrong_parity = false;
  report.cuts_json = "null";
  if (report.proof) report.proof = {report.proof->status};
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
  const auto is_withheld = [&](const Sentence& sentence) { return sentence.level > hints; };
  std::erase_if(report.remarks, is_withheld);
  if (report.cause) std::erase_if(report.cause->sentences, is_withheld);
  for (CauseText& fault : report.further_causes) std::erase_if(fault.sentences, is_withheld);
  for (CauseText& seen : report.observations) std::erase_if(seen.sentences, is_withheld);
  std::erase_if(report.observations, [](const CauseText& seen) { return seen.sentences.empty(); });
  if (hints != Hints::Fix) withhold_repair(report);
  if (hints == Hints::Maze) withhold_cause(report);
}

}  // namespace tempter
