#include "cli/report/explanation_text.h"

#include <algorithm>

#include "cli/report/cuts_text.h"
#include "cli/report/repair_text.h"
#include "cli/report/source_cause_text.h"
#include "cli/report/walk_text.h"
#include "explain/causes/source_cause.h"

namespace tempter {
namespace {

/// Taking code away, adding a test or changing several places can make up for a slip that is
/// somewhere else.
bool may_only_compensate(const Repair& repair) {
  return repair.edits.size() > 1 || std::ranges::any_of(repair.edits, [](const MadeEdit& edit) {
           return edit.kind == EditKind::Delete || edit.kind == EditKind::DropTerm ||
                  edit.kind == EditKind::Template;
         });
}

/// A cut is the cause if it accounts for the failing case and nothing more exact is known: a repair
/// may show that the fault is in a formula that the cut only uses.
void add_unsound_cuts(const CutReport& report, ExplanationText& text) {
  for (const Cut& cut : report.cuts) {
    if (!cut.is_confirmed_wrong() ||
        (text.cause && std::ranges::count(text.cause->lines, cut.line) > 0))
      continue;
    if (cut.in_failing_case && !text.cause) {
      text.cause = cut_cause(cut, report);
      continue;
    }
    if (cut.in_failing_case && text.cause) text.cause->lines.push_back(cut.line);
    text.observations.push_back(cut_cause(cut, report));
  }
}

}  // namespace

ExplanationText explanation_text(const SubmissionReport& report) {
  const Explanation& explanation = report.explanation;
  ExplanationText text;
  const auto offer = [&](CauseText evidence) {
    if (text.cause) {
      text.observations.push_back(std::move(evidence));
    } else {
      text.cause = std::move(evidence);
    }
  };
  const std::optional<SourceCause>& source = explanation.source_cause;
  if (source && names_the_fault(*source)) offer(cause_text(*source));
  std::optional<CauseText> walk;
  if (explanation.walk) walk = walk_text(*explanation.walk);
  if (explanation.repair && !text.cause) {
    CauseText repaired = repair_cause(*explanation.repair, report.check.verdict);
    if (walk && !walk->lines.empty() && repaired.lines == std::vector{walk->lines[0]}) {
      // The walk says why that very line is wrong, and the diff shows the change.
      repaired = *walk;
      walk.reset();
      repaired.lines.resize(1);
    }
    if (walk && !walk->lines.empty() && may_only_compensate(*explanation.repair)) {
      offer(*walk);
      walk.reset();
    }
    offer(std::move(repaired));
  }
  // A stack overflow or an endless loop is where the fault shows, and the walk says what it is.
  if (walk && !walk->lines.empty()) {
    offer(*walk);
    walk.reset();
  }
  if (explanation.cuts) add_unsound_cuts(*explanation.cuts, text);
  if (source && !names_the_fault(*source)) offer(cause_text(*source));
  if (walk) text.observations.push_back(*walk);
  return text;
}

}  // namespace tempter
