#include "problems/bone/maze_inspection.h"

#include "problems/bone/cases.h"
#include "problems/bone/repair/maze_edits.h"

namespace tempter {

const Roles& MazeInspection::roles() {
  if (!roles_) roles_ = tracer() != nullptr ? find_roles(*tracer()) : Roles();
  return *roles_;
}

void MazeInspection::add_evidence(SubmissionReport& report) {
  const std::optional<Failure>& failure = report.check.failure;
  if (!failure || tracer() == nullptr) return;
  report.explanation.walk = walk_evidence(program(), *tracer(), roles(),
                                          mazes_in(failure->test.cases), report.check.verdict);
}

std::vector<int> MazeInspection::suspect_lines(const Explanation& explanation) const {
  return explanation.walk ? explanation.walk->lines : std::vector<int>();
}

bool MazeInspection::is_beyond_repair(const Explanation& explanation) const {
  return explanation.walk && explanation.walk->fault == WalkFault::BreadthFirst;
}

std::vector<Edit> MazeInspection::problem_edits(const Outline& outline) {
  return maze_edits(outline, roles());
}

}  // namespace tempter
