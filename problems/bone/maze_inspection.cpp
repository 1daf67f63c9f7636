#include "problems/bone/maze_inspection.h"

#include "problems/bone/repair/maze_edits.h"

namespace tempter {

const Roles& MazeInspection::roles() {
  if (!roles_) roles_ = tracer() != nullptr ? find_roles(*tracer()) : Roles();
  return *roles_;
}

std::vector<Edit> MazeInspection::problem_edits(const Outline& outline) {
  return maze_edits(outline, roles());
}

}  // namespace tempter
