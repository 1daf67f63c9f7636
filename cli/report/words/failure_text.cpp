#include "cli/report/words/failure_text.h"

#include <fmt/core.h>

#include "oracle/text/printer.h"

namespace tempter {
namespace {

std::string_view path_flaw_text(PathFlaw flaw) {
  switch (flaw) {
    case PathFlaw::WrongLength:
      return "does not take exactly T steps";
    case PathFlaw::WrongStart:
      return "does not begin at the start";
    case PathFlaw::WrongEnd:
      return "does not end at the door";
    case PathFlaw::LeavesGrid:
      return "leaves the grid";
    case PathFlaw::EntersWall:
      return "enters a wall";
    case PathFlaw::RepeatsCell:
      return "enters a cell twice";
    case PathFlaw::Jumps:
      break;
  }
  return "jumps";
}

std::string mistake_text(const Mistake& mistake) {
  switch (mistake.kind) {
    case MistakeKind::FalseNo:
      return "says NO where a path exists";
    case MistakeKind::FalseYes:
      return "says YES where no path exists";
    case MistakeKind::BadPath:
      return fmt::format("says YES with a path that {}", path_flaw_text(mistake.flaw));
    case MistakeKind::Crash:
      return "crashes";
    case MistakeKind::Hang:
      return "never ends";
    case MistakeKind::AllLengths:
      return fmt::format("says {} here, but not when it lists all lengths",
                         yes_or_no(mistake.said_yes));
    case MistakeKind::Unsettled:
      return "do not settle this case between them";
    default:
      return fmt::format("says {} here but {} to {} ({})", yes_or_no(mistake.said_yes),
                         yes_or_no(!mistake.said_yes), one_line(mistake.related),
                         name_of(mistake.kind));
  }
}

std::string what_went_wrong(const TargetFailure& failure) {
  switch (failure.kind) {
    case TargetFailureKind::Mismatch:
      return fmt::format("{} {}", failure.culprit, mistake_text(failure.mistake));
    case TargetFailureKind::BrokenParserRule:
      return "the parser breaks the rule " + failure.detail;
    case TargetFailureKind::Crash:
      return fmt::format("{} crashes: {}", failure.culprit, failure.detail);
    case TargetFailureKind::Timeout:
      break;
  }
  return failure.culprit + " does not end within the time for one case";
}

}  // namespace

std::string failure_text(const TargetFailure& failure) {
  return what_went_wrong(failure) +
         (failure.fails_again ? "" : " (it did not fail again when rerun)");
}

Finding worded(const SolverFinding& finding) {
  Finding record = finding.record;
  record.message = failure_text(finding.failure);
  return record;
}

std::vector<Finding> worded(const std::vector<SolverFinding>& findings) {
  std::vector<Finding> records;
  records.reserve(findings.size());
  for (const SolverFinding& finding : findings) records.push_back(worded(finding));
  return records;
}

}  // namespace tempter
