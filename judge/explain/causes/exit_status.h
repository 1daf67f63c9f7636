// The `return 1` or `exit(1)` that turns a finished run into a runtime error.
#pragma once

#include "judge/explain/causes/cause.h"
#include "judge/explain/causes/failing_run.h"

namespace tempter {

/// Runs a copy in which each such statement has a status of its own.
std::optional<SourceCause> find_exit_status(const FailingRun& failing);

}  // namespace tempter
