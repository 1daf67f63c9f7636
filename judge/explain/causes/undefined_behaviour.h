// Decides whether undefined behaviour in C or C++ bears on a failure. A sanitizer's report cannot:
// many accepted programs index outside an array too. So the behaviour is made harmless in a copy,
// and it is the cause only if the failure then goes away.
#pragma once

#include "judge/explain/causes/cause.h"
#include "judge/explain/causes/failing_run.h"
#include "judge/run/sanitizer.h"

namespace tempter {

/// What a build with sanitizers says on the failing input.
std::optional<SanitizerReport> report_on_failing_input(const FailingRun& failing);

/// Tries a `return` at the end of a function, a guard on subscripts, and a larger array.
std::optional<SourceCause> find_undefined_cause(const FailingRun& failing,
                                                const SanitizerReport& report);

}  // namespace tempter
