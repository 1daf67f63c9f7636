#include "judge/tasks/maze_inspection.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/parallel.h"
#include "base/scan.h"
#include "base/switches.h"
#include "judge/intake/source_code.h"
#include "judge/maze/cases.h"
#include "judge/maze/repair/maze_edits.h"

namespace tempter {

namespace {

constexpr Technique kWalkExplainer{"explainer", "walk"};
constexpr Technique kCutExplainer{"explainer", "cuts"};
constexpr Technique kLikenessExplainer{"explainer", "catalogued faults"};

bool changes_the_logic(const MadeEdit& edit) {
  const auto ands_in = [](std::string_view code) {
    return split(code, "&").size() + find_word(code, "and").size();
  };
  return edit.kind == EditKind::Operator && ands_in(edit.before) != ands_in(edit.after);
}

}  // namespace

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
  if (!proof_ && can_be_proved(program(), maze_)) proof_ = attempt_proof(program(), maze_);
  return proof_;
}

SourceHints MazeInspection::hints(bool may_trace) {
  const ProgramProof attempt = proof().value_or(ProgramProof());
  SourceHints hints{attempt.suspects, attempt.holds(), !attempt.provisos.empty()};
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
  if (!report.check.failure || report.check.has_note(NoteKind::Flaky) ||
      !kLikenessExplainer.is_on())
    return;
  report.diagnosis = diagnose_failure(program(), maze_, seed, *report.check.failure);
  kLikenessExplainer.count(report.diagnosis.fault != nullptr);
}

void MazeInspection::add_cuts(SubmissionReport& report) {
  if (report.check.verdict != Verdict::AC && report.check.verdict != Verdict::WA) return;
  std::optional<CutReport>& found = report.explanation.cuts = cuts();
  if (!found) return;
  if (report.maze && report.maze->given == false) blame_cuts(*found, report.maze->maze());
  // Where a fault keeps the search from moving, its variables seem to mean something else.
  const bool has_moved = roles().find(Quantity::Row) || roles().find(Quantity::Index);
  for (std::size_t index = 0; index < found->cuts.size(); ++index) {
    const Cut& cut = found->cuts[index];
    if (cut.is_confirmed_wrong() && (has_moved || cut.place == CutPlace::BeforeSearch))
      report.explanation.evidence.push_back(evidence_of(*found, index));
  }
  kCutExplainer.count(std::ranges::any_of(found->cuts, &Cut::is_confirmed_wrong));
}

void MazeInspection::add_evidence(SubmissionReport& report) {
  const std::optional<Failure>& failure = report.check.failure;
  if (failure && kWalkExplainer.is_on() && tracer() != nullptr) {
    const std::optional<WalkEvidence> walk = walk_evidence(
        program(), *tracer(), roles(), mazes_in(failure->test.cases), report.check.verdict);
    kWalkExplainer.count(walk.has_value());
    if (walk) {
      walk_fault_ = walk->fault;
      report.explanation.evidence.push_back(evidence_of(*walk));
    }
  }
  if (kCutExplainer.is_on()) add_cuts(report);
}

/// Taking code away, adding a test or changing several places can make up for a slip that is
/// somewhere else. So can weakening a cut, whose formula may be the fault. A further cut that only
/// saves time does not count as a place.
bool MazeInspection::doubts(const Repair& repair) const {
  if (!walk_fault_) return false;
  std::vector<MadeEdit> edits = repair.edits;
  const bool is_in_a_cut =
      walk_fault_ == WalkFault::CutBeforeSearch || walk_fault_ == WalkFault::CutInSearch;
  if (!is_in_a_cut)
    std::erase_if(edits, [](const MadeEdit& edit) { return edit.pattern.ends_with("-cut"); });
  return edits.size() != 1 || edits[0].kind == EditKind::Delete ||
         edits[0].kind == EditKind::DropTerm || edits[0].kind == EditKind::Template ||
         (is_in_a_cut && changes_the_logic(edits[0]));
}

bool MazeInspection::explains(const Case& one) const {
  return is_beyond_repair() && has_shorter_path(maze_in(one));
}

std::vector<Edit> MazeInspection::problem_edits(const Outline& outline) {
  return maze_edits(outline, roles());
}

}  // namespace tempter
