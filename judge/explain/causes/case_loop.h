// Faults of the loop over the cases of a file: it goes on too long, or ends too soon.
#pragma once

#include "judge/explain/causes/cause.h"
#include "judge/explain/causes/failing_run.h"
#include "judge/explain/trace/tracer.h"

namespace tempter {

/// Fires if there are too many answers, and the terminator alone gets one too.
std::optional<SourceCause> find_terminator_as_case(const FailingRun& failing);

/// Whether a run that ended well gave too few answers, of one word each.
bool lacks_answers(const FailingRun& failing);
std::optional<SourceCause> find_unanswered_cases(const FailingRun& failing, const Tracer& tracer);

}  // namespace tempter
