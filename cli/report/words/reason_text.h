#pragma once

#include <string>

#include "oracle/reference.h"

namespace tempter {

/// As in "parity: every walk to the door takes an odd number of steps".
std::string reason_text(const Maze& maze, const ReasonForNo& reason);

}  // namespace tempter
