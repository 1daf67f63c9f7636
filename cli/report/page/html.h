// Pages that need no other file and no network.
#pragma once

#include "cli/report/class_report.h"

namespace tempter {

/// For the teacher. `footer` is plain text.
std::string html_report(const ClassReport& report, std::string_view footer);

/// For the author of one program, which the page calls `name`. It is given nothing of the rest of
/// the class, so it can show nothing of it.
std::string feedback_page(const WordedReport& report, std::string_view name, bool strict);

}  // namespace tempter
