#include "cli/report/worded_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/report/drawing.h"
#include "cli/report/formats/json.h"
#include "cli/report/source_excerpt.h"
#include "cli/report/words/cuts_text.h"
#include "cli/report/words/evidence_text.h"
#include "cli/report/words/note_text.h"
#include "cli/report/words/program_proof_text.h"
#include "cli/report/words/reason_text.h"
#include "cli/report/words/report_words.h"
#include "cli/report/words/submission_text.h"
#include "cli/report/words/trial_text.h"
#include "judge/maze/cases.h"
#include "judge/tasks/report.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

constexpr std::size_t kWordedErrorBytes = 2000;

CauseText with_source(const Evidence& evidence, const Explanation& explanation) {
  CauseText text = evidence_text(evidence);
  if (explanation.cuts && evidence.values.contains("example_of_cut"))
    add_example_of(explanation.cuts->cuts.at(evidence.values["example_of_cut"]), *explanation.cuts,
                   text);
  text.source = source_excerpt(explanation.source_lines, text.lines);
  return text;
}

WordedRepair worded_repair(const Repair& repair, const SubmissionReport& report) {
  WordedRepair words{repair_testing_text(repair), repair.patch.readable_diff,
                     changed_lines_text(report.explanation.source_lines, repair.patch.changes),
                     repair.patch.changes};
  const Evidence evidence = evidence_of(repair, report.check.verdict, Strength::Repaired);
  for (const Evidence& edit : evidence.parts) words.edit_kinds.push_back(evidence_text(edit).kind);
  return words;
}

DrawnCase worded_case(const Failure& failure, const MazeEvidence& evidence) {
  DrawnCase drawn{.text = case_of(evidence.maze()),
                  .number = evidence.index + 1,
                  .count = evidence.cases.size(),
                  .given = given_text(failure, evidence)};
  if (const std::optional<Path>& path = evidence.path) {
    for (int step = 0; step < path->size(); ++step) drawn.path.push_back((*path)[step]);
  } else {
    drawn.why_not = reason_text(evidence.maze(), evidence.why_not);
  }
  for (const Maze& maze : evidence.cases) {
    drawn.listed += (drawn.listed.empty() ? "" : "; ") + one_line(maze);
  }
  return drawn;
}

WordedFailure worded_run(const Failure& failure) {
  const bool crashed = failure.trial.verdict == Verdict::RE;
  return {failure.test.text, failure.test.expected, output_excerpt(failure),
          crashed ? errors_excerpt(failure.trial.run.errors, kWordedErrorBytes) : ""};
}

std::string counterexample_without_errors(SubmissionReport report) {
  if (report.check.failure) report.check.failure->trial.run.errors.clear();
  if (report.own_problem && report.own_problem->unvalidated) {
    report.own_problem->unvalidated->trial.run.errors.clear();
  }
  return counterexample_text(report);
}

WordedFailure worded_failure(const Failure& failure, const SubmissionReport& report) {
  WordedFailure words = worded_run(failure);
  words.drawing = counterexample_text(report);
  words.drawing_without_errors = counterexample_without_errors(report);
  if (report.maze) words.maze = worded_case(failure, *report.maze);
  return words;
}

WordedNote worded_note(const Note& note) {
  const NoteText text = note_text(note);
  const auto* sanitizer = std::get_if<SanitizerReport>(&note.fact);
  return {std::string(text.kind),
          text.message,
          sanitizer != nullptr ? sanitizer->line : 0,
          text.source_line,
          note.test ? std::optional(note.test->text) : std::nullopt,
          note.test ? listed_input(note.test->cases) : "",
          note.fails_strict()};
}

void add_worded_explanation(const SubmissionReport& report, WordedReport& words) {
  const Explanation& explanation = report.explanation;
  const RankedEvidence evidence = ranked(explanation.evidence);
  if (evidence.cause) words.cause = with_source(*evidence.cause, explanation);
  for (const Evidence& seen : evidence.observations) {
    words.observations.push_back(with_source(seen, explanation));
  }
  if (explanation.repair) words.repair = worded_repair(*explanation.repair, report);
  words.can_be_fixed = explanation.reading == Explanation::Reading::Read;
  if (const Fault* fault = report.diagnosis.fault) {
    words.diagnosis = fault->name;
    words.diagnosis_description = fault->description;
  }
  words.is_slow_on_wrong_parity = report.diagnosis.is_slow_on_wrong_parity;
  if (explanation.cuts) words.cuts_json = json_text(cuts_json(*explanation.cuts)["cuts"]);
  words.remarks = remarks_on(report, evidence.cause.has_value());
}

}  // namespace

std::vector<CauseText> WordedReport::causes() const {
  if (!cause) return {};
  std::vector<CauseText> faults{*cause};
  std::ranges::copy_if(observations, std::back_inserter(faults), &CauseText::is_other_fault);
  return faults;
}

std::string WordedReport::short_cause() const {
  if (cause) return cause->headline;
  if (!diagnosis.empty()) return diagnosis;
  return is_rejected(false) ? summary : "";
}

std::string WordedReport::note_kinds() const {
  std::string text;
  for (const WordedNote& note : notes) text.append(text.empty() ? "" : ", ").append(note.kind);
  return text;
}

std::vector<std::string> WordedReport::remark_texts() const {
  std::vector<std::string> texts(remarks.size());
  std::ranges::transform(remarks, texts.begin(), &Sentence::text);
  return texts;
}

bool WordedReport::is_rejected(bool strict) const {
  return tempter::is_rejected(verdict) ||
         (strict && std::ranges::any_of(notes, &WordedNote::fails_strict));
}

std::string WordedReport::verdict_text(bool strict) const {
  return fmt::format("{}{}", name_of(verdict),
                     is_rejected_only_by(strict) ? ", rejected by --strict" : "");
}

WordedReport worded(const SubmissionReport& report) {
  const ProgramCheck& check = report.check;
  WordedReport words{
      .path = report.path,
      .student = report.student,
      .language = report.language,
      .verdict = check.verdict,
      .summary = summary_of(report),
      .drawing_shows_summary = report.maze && check.verdict == Verdict::WA && report.maze->given,
      .cases = check.cases,
      .account = check.account,
      .seconds = check.seconds,
      .peak_bytes = check.peak_bytes,
      .share_right = check.verdict == Verdict::CE ? std::optional(0.0) : report.share_right,
      .compiler_message = report.compiler_message,
      .is_own_problem = report.own_problem.has_value(),
      .proof = worded_proof(report),
      .finding_folder = report.finding ? report.finding->folder : ""};
  if (check.failure) words.failure = worded_failure(*check.failure, report);
  if (report.own_problem && report.own_problem->unvalidated) {
    words.unvalidated = worded_run(*report.own_problem->unvalidated);
  }
  add_worded_explanation(report, words);
  for (const Note& note : check.notes) words.notes.push_back(worded_note(note));
  return words;
}

}  // namespace tempter
