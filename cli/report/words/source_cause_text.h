// Words for the causes that know nothing of the problem.
#pragma once

#include "cli/report/words/cause_text.h"
#include "judge/explain/causes/cause.h"

namespace tempter {

CauseText cause_text(const SourceCause& cause);

}  // namespace tempter
