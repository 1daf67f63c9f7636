#pragma once

#include "explain/repair/edit.h"
#include "judge/program.h"

namespace tempter {

/// The maze's templates for `program`, for a caller that has not found its roles already.
EditSource maze_edit_source(const Program& program);

}  // namespace tempter
