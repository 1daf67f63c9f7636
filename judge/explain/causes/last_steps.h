// Where a program is when it crashes or is stopped: in a loop, deep in a recursion, or at one
// statement.
#pragma once

#include "judge/explain/causes/cause.h"
#include "judge/explain/causes/failing_run.h"
#include "judge/explain/trace/tracer.h"
#include "judge/run/sanitizer.h"

namespace tempter {

/// Whether the program is stopped by a limit on the sample or on the smallest cases too. If it is
/// not, its search may be slow and yet have an end.
bool hangs_on_tiny_input(const FailingRun& failing);

/// For a program that hangs.
std::optional<SourceCause> find_endless_run(const FailingRun& failing, const Tracer& tracer);

/// For a program whose stack is full.
std::optional<SourceCause> find_endless_recursion(const FailingRun& failing, const Tracer& tracer);

/// For a program that a signal kills.
std::optional<SourceCause> find_crash(const FailingRun& failing, const Tracer& tracer,
                                      const std::optional<SanitizerReport>& report);

}  // namespace tempter
