// A page for the author of each program.
#pragma once

#include "cli/report/class_report.h"

namespace tempter {

/// Writes "ann_main.cpp.html" for class/ann/main.cpp, and no page that lists the class.
void write_feedback(const fs::path& folder, const ClassReport& report);

}  // namespace tempter
