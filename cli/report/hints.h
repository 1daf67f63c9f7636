// How much a report gives away.
#pragma once

#include <cstdint>

#include "cli/report/worded_report.h"

namespace tempter {

/// Removes what `hints` does not allow, so that no renderer can show it.
void limit_hints(WordedReport& report, Hints hints);

}  // namespace tempter
