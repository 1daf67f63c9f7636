// All that is known about one submission. It holds facts, which cli/report/ puts into words.
#pragma once

#include "base/store/finding.h"
#include "judge/custom/failure_notes.h"
#include "judge/maze/diagnosis.h"
#include "judge/maze/evidence.h"
#include "judge/maze/proof/proof.h"
#include "judge/search/check.h"
#include "judge/tasks/explanation.h"

namespace tempter {

struct SubmissionReport {
  std::string path;
  /// As in the Submission.
  std::string student;
  std::string language;
  /// Tells one version of the program from another.
  std::string fingerprint;

  ProgramCheck check;
  /// For CE.
  std::string compiler_message;
  /// For JE: the message of the error that stood in the way.
  std::string obstacle;

  Explanation explanation;
  /// Of a fixed set of cases, from 0 to 1. It is measured only for a class or for marks.
  std::optional<double> share_right;
  /// Whether a machine that is less busy, or more, could have given another report.
  bool may_depend_on_load = false;

  // Only for the maze.
  std::optional<MazeEvidence> maze;
  Diagnosis diagnosis;
  /// Nothing if the prover is not for this program, or was not asked.
  std::optional<ProgramProof> proof;

  /// Only for a problem of the user's own.
  std::optional<custom::FailureNotes> own_problem;

  /// Set by whoever stores it.
  std::optional<Finding> finding;
};

/// A report that names `program`, and holds `check`.
SubmissionReport report_on(const Program& program, ProgramCheck check);

}  // namespace tempter
