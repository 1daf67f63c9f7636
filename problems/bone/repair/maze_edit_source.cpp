#include "problems/bone/repair/maze_edit_source.h"

#include "problems/bone/repair/maze_edits.h"

namespace tempter {

EditSource maze_edit_source(const Program& program) {
  return [&program](const Outline& outline) {
    const std::unique_ptr<Tracer> tracer = Tracer::build(program, outline);
    return maze_edits(outline, tracer ? find_roles(*tracer) : Roles());
  };
}

}  // namespace tempter
