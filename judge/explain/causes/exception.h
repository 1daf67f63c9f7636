// The exception that stopped a Java or Python program, read from the runtime's stack trace.
#pragma once

#include "judge/explain/causes/cause.h"
#include "judge/explain/causes/failing_run.h"

namespace tempter {

/// Nothing unless the trace names a line of the program's own.
std::optional<UncaughtException> find_exception(const FailingRun& failing);

}  // namespace tempter
