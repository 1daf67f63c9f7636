#pragma once

#include <string>

#include "cli/report/class_report.h"

namespace tempter {

/// A log in SARIF 2.1.0, whose paths start from `root`.
std::string sarif_report(const ClassReport& report, const fs::path& root);

bool is_sarif_report(std::string_view beginning);

}  // namespace tempter
