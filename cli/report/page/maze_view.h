#pragma once

#include "base/store/json_file.h"
#include "cli/report/worded_report.h"

namespace tempter {

/// For maze.html.
Json maze_view(const DrawnCase& drawn);

}  // namespace tempter
