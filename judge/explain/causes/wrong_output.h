// The statement that spoils the form of the output: its letter case, spacing or extra text.
#pragma once

#include "judge/explain/causes/cause.h"
#include "judge/explain/causes/failing_run.h"

namespace tempter {

/// For a run that ended well. Nothing if the output has the right form and only wrong answers.
std::optional<SourceCause> find_wrong_output(const FailingRun& failing);

}  // namespace tempter
