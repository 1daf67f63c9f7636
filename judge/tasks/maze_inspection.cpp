#include "judge/tasks/maze_inspection.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/parallel.h"
#include "judge/maze/cases.h"
#include "judge/maze/repair/maze_edits.h"

namespace tempter {

const Roles& MazeInspection::roles() {
  if (!roles_) roles_ = tracer() != nullptr ? find_roles(*tracer()) : Roles();
  return *roles_;
}

const std::optional<CutReport>& MazeInspection::cuts(int jobs) {
  if (!std::exchange(were_cuts_sought_, true) && tracer() != nullptr)
    cuts_ = prove_cuts(program(), *tracer(), roles(), jobs);
  return cuts_;
}

std::future<void> MazeInspection::begin_tracing(int jobs) {
  return in_background(jobs, [this] { tracer(); });
}

const std::optional<ProgramProof>& MazeInspection::proof() {
  if (!proof_ && can_be_proved(program(), maze_))
    proof_ = attempt_proof(program(), outline(), maze_);
  return proof_;
}

SourceHints MazeInspection::hints(bool may_trace) {
  const ProgramProof attempt = proof().value_or(ProgramProof());
  SourceHints hints{attempt.suspects, attempt.holds()};
  if (hints.is_proved || !may_trace) return hints;
  try {
    const CutReport found = cuts().value_or(CutReport());
    for (const Cut& cut : found.cuts) {
      if (cut.counterexample && cut.is_confirmed_wrong())
        hints.suspects.push_back({case_of(cut.counterexample->maze)});
    }
  } catch (const std::runtime_error&) {
    return hints;  // trouble with the traced copy is no verdict on the program
  }
  return hints;
}

void MazeInspection::illustrate(SubmissionReport& report) const {
  const ProgramCheck& check = report.check;
  if (check.failure && check.sequence != SequenceKind::TimingFile) {
    report.maze = maze_evidence(*check.failure);
  }
  if (!can_be_proved(program(), maze_)) return;
  const ProgramProof proof = held_to_tests(proof_.value_or(ProgramProof()), check);
  if (proof_ || proof.status == ProgramProof::Status::Refuted) report.proof = proof;
}

void MazeInspection::diagnose(SubmissionReport& report, std::uint64_t seed) const {
  // What a flaky program does on the probes would be chance too.
  if (!report.check.failure || report.check.has_note(NoteKind::Flaky)) return;
  report.diagnosis = diagnose_failure(program(), maze_, seed, *report.check.failure);
}

void MazeInspection::add_cuts(SubmissionReport& report) {
  if (report.check.verdict != Verdict::AC && report.check.verdict != Verdict::WA) return;
  std::optional<CutReport>& found = report.explanation.cuts = cuts();
  if (found && report.maze && report.maze->given == false) blame_cuts(*found, report.maze->maze());
}

void MazeInspection::add_evidence(SubmissionReport& report) {
  const std::optional<Failure>& failure = report.check.failure;
  if (failure && tracer() != nullptr) {
    report.explanation.walk = walk_evidence(program(), *tracer(), roles(),
                                            mazes_in(failure->test.cases), report.check.verdict);
  }
  add_cuts(report);
}

std::vector<int> MazeInspection::suspect_lines(const Explanation& explanation) const {
  std::vector<int> lines = explanation.walk ? explanation.walk->lines : std::vector<int>();
  if (!explanation.cuts) return lines;
  for (const Cut& cut : explanation.cuts->cuts) {
    if (cut.is_confirmed_wrong() && std::ranges::count(lines, cut.line) == 0)
      lines.push_back(cut.line);
  }
  return lines;
}

bool MazeInspection::is_beyond_repair(const Explanation& explanation) const {
  return explanation.walk && explanation.walk->fault == WalkFault::BreadthFirst;
}

std::vector<Edit> MazeInspection::problem_edits(const Outline& outline) {
  return maze_edits(outline, roles());
}

}  // namespace tempter
