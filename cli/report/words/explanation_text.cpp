#include "cli/report/words/explanation_text.h"

#include <algorithm>

#include "base/scan.h"
#include "cli/report/words/cuts_text.h"
#include "cli/report/words/repair_text.h"
#include "cli/report/words/source_cause_text.h"
#include "cli/report/words/walk_text.h"
#include "judge/explain/causes/source_cause.h"
#include "judge/intake/source_code.h"
#include "judge/maze/repair/maze_edits.h"

namespace tempter {
namespace {

bool adds_a_cut(const MadeEdit& edit) {
  using enum MazeTemplate;
  const auto pattern = static_cast<MazeTemplate>(edit.pattern);
  return edit.kind == EditKind::Template && (pattern == ParityCut || pattern == DepthCut ||
                                             pattern == DistanceCut || pattern == CountCut);
}

bool changes_the_logic(const MadeEdit& edit) {
  const auto ands_in = [](std::string_view code) {
    return split(code, "&").size() + find_word(code, "and").size();
  };
  return edit.kind == EditKind::Operator && ands_in(edit.before) != ands_in(edit.after);
}

/// Taking code away, adding a test or changing several places can make up for a slip that is
/// somewhere else. So can weakening a cut, whose formula may be the fault. A further cut that only
/// saves time does not count as a place.
bool may_only_compensate(const Repair& repair, WalkFault seen) {
  std::vector<MadeEdit> edits = repair.edits;
  const bool is_in_a_cut = seen == WalkFault::CutBeforeSearch || seen == WalkFault::CutInSearch;
  if (!is_in_a_cut) std::erase_if(edits, adds_a_cut);
  return edits.size() != 1 || edits[0].kind == EditKind::Delete ||
         edits[0].kind == EditKind::DropTerm || edits[0].kind == EditKind::Template ||
         (is_in_a_cut && changes_the_logic(edits[0]));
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
    const bool is_doubtful =
        explanation.walk && may_only_compensate(*explanation.repair, explanation.walk->fault);
    if (walk && !walk->lines.empty() && repaired.lines == std::vector{walk->lines[0]}) {
      // The walk says why that very line is wrong, and the diff shows the change.
      repaired = *walk;
      walk.reset();
      if (!is_doubtful) repaired.lines.resize(1);
    }
    if (walk && !walk->lines.empty() && is_doubtful) {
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
  if (explanation.withheld_repair)
    offer(withheld_repair_cause(*explanation.withheld_repair, report.check.verdict));
  if (source && !names_the_fault(*source)) offer(cause_text(*source));
  if (walk) text.observations.push_back(*walk);
  return text;
}

}  // namespace tempter
