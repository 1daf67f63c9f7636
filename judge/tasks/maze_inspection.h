#pragma once

#include "judge/maze/maze_problem.h"
#include "judge/maze/roles/roles.h"
#include "judge/maze/walk/evidence.h"
#include "judge/tasks/inspection.h"

namespace tempter {

/// Adds what takes knowledge of the maze, all of which rests on the roles of the variables.
class MazeInspection : public Inspection {
 public:
  MazeInspection(const Program& program, const MazeProblem& problem)
      : Inspection(program, problem), maze_(problem) {}

  /// Empty if the program cannot be traced.
  const Roles& roles();
  /// Nothing if the program cannot be traced, or has no recursive search.
  const std::optional<CutReport>& cuts(int jobs = 1);

  std::future<void> begin_tracing(int jobs) override;
  /// Nothing if the prover is not for this program. The tests have not yet had their say.
  const std::optional<ProgramProof>& proof();

  /// The suspects are the mazes on which the proof fails, and those of the unsound cuts.
  SourceHints hints(bool may_trace) override;
  void illustrate(SubmissionReport& report) const override;
  void diagnose(SubmissionReport& report, std::uint64_t seed) const override;

 protected:
  void add_evidence(SubmissionReport& report) override;
  std::vector<Edit> problem_edits(const Outline& outline) override;
  bool is_beyond_repair() const override { return walk_fault_ == WalkFault::BreadthFirst; }
  bool explains(const Case& one) const override;
  bool doubts(const Repair& repair) const override;

 private:
  void add_cuts(SubmissionReport& report);

  const MazeProblem& maze_;
  std::optional<Roles> roles_;
  bool were_cuts_sought_ = false;
  std::optional<CutReport> cuts_;
  std::optional<ProgramProof> proof_;
  std::optional<WalkFault> walk_fault_;
};

}  // namespace tempter
