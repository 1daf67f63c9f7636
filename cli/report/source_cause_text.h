// Words for the causes that know nothing of the problem.
#pragma once

#include "cli/report/cause_text.h"
#include "explain/causes/cause.h"

namespace tempter {

CauseText cause_text(const SourceCause& cause);

}  // namespace tempter
