// A page for the author of each program.
#pragma once

#include "cli/report/class_report.h"

namespace tempter {

/// Writes "ann_main.cpp.html" for Ann's main.cpp, and no page that lists the class. A page replaces
/// only the earlier page of the same program, which keeps its name however the program is reached.
void write_feedback(const fs::path& folder, const ClassReport& report);

bool is_feedback_page(std::string_view beginning);

}  // namespace tempter
