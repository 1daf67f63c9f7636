// One program on a page: what happened, the faulty lines, and the repair.
#pragma once

#include "cli/report/worded_report.h"

namespace tempter {

/// Its verdict, in short.
std::string badge_html(const WordedReport& report, bool strict);

/// All that follows its name.
std::string program_html(const WordedReport& report);

}  // namespace tempter
