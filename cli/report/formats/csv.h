#pragma once

#include "cli/report/class_report.h"

namespace tempter {

/// A header and a row for each file, as spreadsheets want it: a BOM, CRLF, and no cell that they
/// would run as a formula.
std::string csv_report(const ClassReport& report);

bool is_csv_report(std::string_view beginning);
/// The first column, as it is printed.
std::vector<std::string> paths_in_csv(std::string_view csv);

}  // namespace tempter
