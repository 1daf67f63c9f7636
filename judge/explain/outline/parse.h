#pragma once

#include "judge/run/program.h"

namespace tempter {

/// False for Pascal and executables.
bool has_parser(const Program& program);

}  // namespace tempter
