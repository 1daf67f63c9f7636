// The statement that opens a file of the author's own, such as freopen("in.txt", "r", stdin).
#pragma once

#include "judge/explain/causes/cause.h"
#include "judge/explain/causes/failing_run.h"

namespace tempter {

/// Runs a copy whose files exist and hold the input. A file counts if the copy writes to it, or if
/// the copy answers with it and does not without it.
std::optional<SourceCause> find_opened_file(const FailingRun& failing);

}  // namespace tempter
