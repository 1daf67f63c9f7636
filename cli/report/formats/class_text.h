#pragma once

#include "cli/report/class_report.h"

namespace tempter {

/// A whole check, for a terminal. Several programs end with a table.
std::string class_text(const ClassReport& report);
/// The part of it that follows the reports on the programs.
std::string class_summary(const ClassReport& report);

}  // namespace tempter
